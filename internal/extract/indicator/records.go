package indicator

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/stated"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	// fieldWords are all that stands between the parts of one sample's record.
	fieldWords prose.Cues = "md5|sha|sha1|sha2|sha256|sha512|1|2|256|512|hash|hashes|sum|checksum|imphash|authentihash|file|filename|name|names|" +
		"path|location|sample|with|has|having|the|a|an|its|is|of|and|value|original"
	// otherFieldNames open the lines of a record that hold nothing that we extract.
	otherFieldNames prose.Cues = "file|size|filesize|type|filetype|ssdeep|tlsh|compil*|timestamp|date|created|first seen|architecture|description|magic|link time"
	// otherFileCues show that a name in a hash's row is some other file's.
	otherFileCues prose.Cues = "by|from|into|via|for|to|load*|drop*|run*|execut*|contain*|download*|launch*|inject*|sideload*"
)

// maxRecordGap is how many bytes may lie between two values of one record.
const maxRecordGap = 400

// records divides the mentions of hashes and file names into runs that each describe one file.
// It errs towards dividing: a wrong join would give one sample another's hash.
func records(doc *intel.Document, mentions []*mention) [][]*mention {
	var parts []*mention
	var result [][]*mention
	for _, m := range mentions {
		switch {
		case m.within != nil:
			result = append(result, []*mention{m})
		case m.isHash() || m.isName():
			parts = append(parts, m)
		}
	}
	start := 0
	for i := 1; i <= len(parts); i++ {
		if i == len(parts) || !joins(doc, parts, start, i) {
			result, start = append(result, parts[start:i]), i
		}
	}
	return result
}

// sameField reports whether two mentions would fill the same field of a record.
func sameField(a, b *mention) bool {
	return a.isName() && b.isName() || a.isHash() && b.isHash() && a.HashKind() == b.HashKind()
}

// joins reports whether parts[i] belongs to the record that starts at parts[start].
func joins(doc *intel.Document, parts []*mention, start, i int) bool {
	last, m := parts[i-1], parts[i]
	if m.Start < last.End || m.Start-last.End > maxRecordGap || slices.ContainsFunc(parts[start:i], func(p *mention) bool { return sameField(p, m) }) {
		return false
	}
	if _, name := stated.SplitPath(m.Value); name == "" {
		return false
	} else if _, name = stated.SplitPath(last.Value); name == "" {
		return false
	}
	gap := doc.Text[last.End:m.Start]
	inRow := doc.Blocks[m.block].Cells != nil && m.block == last.block
	if inRow || !strings.Contains(gap, "\n") {
		// A cell with several values pairs them by line, which the text does not show.
		if inRow && (i+1 < len(parts) && parts[i+1].block == m.block && m.isHash() && sameField(m, parts[i+1]) ||
			start > 0 && parts[start-1].block == m.block && sameField(parts[start-1], parts[start])) {
			return false
		}
		words := prose.NewPhrase(gap)
		if inRow || m.listed() {
			return m.isHash() && last.isHash() || !words.Has(otherFileCues) || m.alone() && last.alone()
		}
		return onlyFields(words)
	}
	// In a list of MD5s and then one of SHA-1s, the last of one and the first of the other are two files.
	inList := func(a, b int) bool {
		return a >= 0 && b < len(parts) && sameField(parts[a], parts[b]) && strings.TrimSpace(doc.Text[parts[a].End:max(parts[a].End, parts[b].Start)]) == ""
	}
	if inList(start-1, start) || inList(i, i+1) {
		return false
	}
	return linesJoin(last, m, gap)
}

// linesJoin reports whether two parts on different lines are fields of one record.
func linesJoin(last, m *mention, gap string) bool {
	lines := strings.Split(gap, "\n")
	for _, line := range lines[1 : len(lines)-1] {
		if words := prose.NewPhrase(line); !onlyFields(words) && !words.StartsWith(otherFieldNames) {
			return false
		}
	}
	rest, label := prose.NewPhrase(lines[0]), prose.NewPhrase(lines[len(lines)-1])
	if rest.Count() > 2 || !onlyFields(label) {
		return false
	}
	// With no label, a name on the line after a hash may as well head the next one.
	return prose.NewPhrase(gap).Count() > 0 || last.isName() && last.alone() || m.isHash() && last.isHash()
}

func onlyFields(words prose.Phrase) bool {
	for word := range strings.FieldsSeq(string(words)) {
		if !prose.Phrase(" " + word + " ").Is(fieldWords) {
			return false
		}
	}
	return true
}
