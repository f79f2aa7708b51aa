package scan

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
)

const (
	// minHashPiece is the shortest first line of a wrapped hash.
	minHashPiece = 10
	// labelReach is how far a digest's name carries, from itself or from the last hash under it.
	labelReach = 80
)

func hashKindOfLength(n int) intel.HashKind {
	switch n {
	case 32:
		return intel.MD5
	case 40:
		return intel.SHA1
	case 64:
		return intel.SHA256
	case 128:
		return intel.SHA512
	}
	return ""
}

// HashKind returns the digest that a match of the kind Hash is.
func (m Match) HashKind() intel.HashKind {
	if kind := intel.HashKind(m.Label); kind == intel.Authentihash || kind == intel.Imphash && len(m.Value) == 32 {
		return kind
	}
	return hashKindOfLength(len(m.Value))
}

// digestNamed returns the digest whose name opens text, or "".
func digestNamed(text string) intel.HashKind {
	for _, digest := range [...]struct {
		name string
		kind intel.HashKind
	}{
		{"md5", intel.MD5}, {"sha1", intel.SHA1}, {"sha-1", intel.SHA1}, {"sha256", intel.SHA256}, {"sha-256", intel.SHA256},
		{"sha 256", intel.SHA256}, {"sha2", intel.SHA256}, {"sha512", intel.SHA512}, {"sha-512", intel.SHA512},
		{"imphash", intel.Imphash}, {"import hash", intel.Imphash}, {"authentihash", intel.Authentihash},
	} {
		if len(text) >= len(digest.name) && strings.EqualFold(text[:len(digest.name)], digest.name) {
			return digest.kind
		}
	}
	return ""
}

// digestLabel remembers the word from i to end if it names a digest. A table that was
// copied as text may glue the name to its hash, which is then read too.
func (s *scanner) digestLabel(i, end int) int {
	if end-i < 3 || !oneOf(s.text[i+1]|0x20, "dhmu") {
		return 0
	}
	kind := digestNamed(s.text[i:])
	if kind == "" {
		return 0
	}
	// In "Authentihash (SHA-256)" the first word says more.
	if s.label != string(intel.Authentihash) || i-s.labelEnd > 3 {
		s.label, s.labelEnd = string(kind), end
	}
	start := i + len(kind)
	if s.at(i+3) == '-' {
		start++
	}
	if hashEnd := s.peek(start, 130, isAlnum); hashKindOfLength(hashEnd-start) == kind {
		return s.hash(start, hashEnd)
	}
	return 0
}

// labelAt returns what the text calls the hash at i: its column's head, or else the last digest named.
func (s *scanner) labelAt(i int) intel.HashKind {
	span, _ := s.view.original(i, i+1)
	for word := range strings.FieldsSeq(s.heads.At(span.Start)) {
		if kind := digestNamed(strings.TrimLeft(word, "(")); kind != "" {
			return kind
		}
	}
	if gap := i - s.labelEnd; gap > labelReach || gap > labelReach/4 && namesOneValue(intel.HashKind(s.label)) {
		return ""
	}
	return intel.HashKind(s.label)
}

// namesOneValue tells "imphash", which names the value right after it, from "MD5", which may head a list.
func namesOneValue(label intel.HashKind) bool {
	return label == intel.Imphash || label == intel.Authentihash
}

func (s *scanner) hash(i, end int) int {
	if end-i < minHashPiece || !all(s.text[i:end], isHex) {
		return 0
	}
	label := s.labelAt(i)
	value, end := s.joinHash(i, end, label)
	if piece := s.text[i:end]; value == "" && isNearly(len(piece), label) && looksRandom(piece) {
		return s.emit(i, end, Match{Kind: BrokenHash, Value: strings.ToLower(piece), Doubt: DoubtLength})
	}
	if !looksRandom(value) {
		return 0
	}
	if s.labelEnd = end; namesOneValue(label) {
		s.label = ""
	} else {
		s.label = string(label)
	}
	return s.emit(i, end, Match{Kind: Hash, Value: strings.ToLower(value), Label: string(label)})
}

func isNearly(length int, label intel.HashKind) bool {
	return label != "" && slices.ContainsFunc([]int{-2, -1, 1, 2}, func(off int) bool { return hashKindOfLength(length+off) == label })
}

// joinHash returns the hash that the piece from i to end is or starts, and its end.
//
// Two lines of 32 digits are one SHA-256 only if the text calls them that. A
// piece of no digest's length cannot stand alone, so it joins its neighbour.
func (s *scanner) joinHash(i, end int, label intel.HashKind) (string, int) {
	first := s.text[i:end]
	best, bestEnd := "", end
	if hashKindOfLength(len(first)) != "" {
		if best = first; hashKindOfLength(len(first)) == label {
			return best, end
		}
	}
	for value, at := first, end; len(value) < 128; {
		start := s.nextPiece(at, best == "")
		at = s.peek(start, len(first)+3, isAlnum)
		piece := s.text[start:at]
		if start == 0 || !all(piece, isHex) || isAlnum(s.at(at)) && best != "" || oneOf(s.at(at), ".-/:") && isAlnum(s.at(at+1)) {
			break
		}
		value += piece
		kind := hashKindOfLength(len(value))
		if kind != "" && kind == label && !isAlnum(s.at(at)) {
			return value, at
		}
		// A date or size after an MD5 is all digits.
		stray := hashKindOfLength(len(piece)) == "" && (best == "" || !all(piece, isDigit) || len(piece) > 8)
		if kind != "" && stray && !isAlnum(s.at(at)) && kind != intel.SHA512 {
			best, bestEnd = value, at
		}
		// Only a full line is followed by more.
		if len(piece) < len(first)*3/4 {
			break
		}
	}
	return best, bestEnd
}

// nextPiece returns where the next piece of a hash would start, or 0. A piece
// that is incomplete may also be followed by a hyphen, a space or a page break.
func (s *scanner) nextPiece(i int, incomplete bool) int {
	if next := s.nextLine(i); next > 0 || !incomplete {
		return next
	}
	if s.at(i) == '-' {
		return s.nextLine(i + 1)
	}
	if next := s.peek(i, 3, func(c byte) bool { return c == ' ' || c == '\n' }); next > i {
		return next
	}
	return 0
}

// looksRandom rules out padding, counters and decimal numbers.
func looksRandom(hex string) bool {
	var seen [256]bool
	distinct := 0
	for i := range len(hex) {
		if c := hex[i] | 0x20; !seen[c] {
			seen[c] = true
			distinct++
		}
	}
	return distinct >= 8 && some(hex, isLetter) && !strings.Contains(hex, "00000000")
}

// hashInside emits the word from i to end if it is a hash that a longer value holds.
func (s *scanner) hashInside(i, end int) {
	if word := s.text[i:end]; hashKindOfLength(len(word)) != "" && all(word, isHex) && looksRandom(word) {
		s.emit(i, end, Match{Kind: Hash, Value: strings.ToLower(word)})
	}
}

// hashesInURL emits the hashes in a path, as a link to a sandbox names its sample by one.
func (s *scanner) hashesInURL(i, end int) {
	for i < end {
		wordEnd := s.peek(i, end-i, isAlnum)
		s.hashInside(i, wordEnd)
		i = wordEnd + 1
	}
}
