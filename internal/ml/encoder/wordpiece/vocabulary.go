// Package wordpiece splits text into the tokens of an uncased BERT model.
//
// It follows Hugging Face's tokeniser with split_special_tokens set: "[SEP]"
// in a text is three ordinary tokens, since texts are not to be trusted.
// Characters are classed by Go's Unicode tables, which know some hundreds
// of rare marks and signs that the older ones of Hugging Face do not.
package wordpiece

import (
	"bytes"
	"encoding/binary"
	"sort"
)

// EntryBytes is the size of an entry in a vocabulary's index.
const EntryBytes = 8

// A Vocabulary is a sorted list of pieces that is searched where it lies.
type Vocabulary struct {
	index, text         []byte
	unknown, start, end int32
}

// New returns the vocabulary whose pieces are joined in text, in the order of
// their bytes. For each, index has its end in text and its id, as little-endian
// uint32s. New reports false unless all ids are below the number of pieces and
// [UNK], [CLS] and [SEP] are among these.
func New(index, text []byte) (*Vocabulary, bool) {
	v := &Vocabulary{index: index, text: text}
	for i := range v.size() {
		if v.offset(i) < 0 || v.offset(i) > v.offset(i+1) || v.offset(i+1) > len(text) || uint(v.id(i)) >= uint(v.size()) {
			return nil, false
		}
	}
	for name, id := range map[string]*int32{"[UNK]": &v.unknown, "[CLS]": &v.start, "[SEP]": &v.end} {
		var length int
		if *id, length = v.longestPrefix([]byte(name)); length != len(name) {
			return nil, false
		}
	}
	return v, true
}

func (v *Vocabulary) size() int { return len(v.index) / EntryBytes }

func (v *Vocabulary) offset(i int) int {
	if i == 0 {
		return 0
	}
	return int(binary.LittleEndian.Uint32(v.index[(i-1)*EntryBytes:]))
}

func (v *Vocabulary) id(i int) int32 {
	return int32(binary.LittleEndian.Uint32(v.index[i*EntryBytes+4:]))
}

func (v *Vocabulary) piece(i int) []byte { return v.text[v.offset(i):v.offset(i+1)] }

// longestPrefix returns the id and length of the longest piece that starts key, or zeros.
func (v *Vocabulary) longestPrefix(key []byte) (id int32, length int) {
	for end := v.size(); ; {
		// The last piece that is not after key is the answer, or shares with key all that the answer does.
		end = sort.Search(end, func(i int) bool { return bytes.Compare(v.piece(i), key) > 0 }) - 1
		if end < 0 {
			return 0, 0
		}
		piece, shared := v.piece(end), 0
		for shared < min(len(piece), len(key)) && piece[shared] == key[shared] {
			shared++
		}
		if shared == len(piece) {
			return v.id(end), shared
		}
		key = key[:shared]
	}
}
