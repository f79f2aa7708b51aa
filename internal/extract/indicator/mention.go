package indicator

import (
	"strings"
	"unicode"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A mention is a value at one place in the text.
type mention struct {
	scan.Match
	in      *Input
	section outline.Section
	// block and sentence are indexes. intro is that of the last sentence that holds no value, or -1.
	block, sentence, intro int
	// within is the URL or file name that a hash is part of.
	within *mention
	// previous is the mention before this one, or nil.
	previous *mention
	inRule   bool
	// run counts the values that stand in an unbroken list with this one.
	run    int
	around *surroundings
}

// surroundings holds the words near a mention. Other values are left out, as "c2" in a host name is no cue.
type surroundings struct {
	// before and after reach to the ends of the sentence or row.
	before, after prose.Phrase
	// justBefore and justAfter stop at the next value, and at a few words.
	justBefore, justAfter prose.Phrase
	// label is the column's head, or the heading or line that introduces a list.
	label prose.Phrase
}

const (
	sentenceReach = 240
	closeReach    = 60
)

func mentionsOf(in Input) []*mention {
	all := make([]mention, len(in.Matches))
	mentions := make([]*mention, 0, len(all))
	var outer, previous *mention
	intro, last := -1, -1
	for i, match := range in.Matches {
		m := &all[i]
		*m = mention{Match: match, in: &in, block: intel.Locate(in.Doc.Blocks, match.Start)}
		m.section = in.Outline.Block(m.block)
		if m.sentence = max(0, intel.Locate(in.Doc.Sentences, m.Start)); m.sentence > last+1 {
			intro = m.sentence - 1
		}
		m.intro, last = intro, intel.Locate(in.Doc.Sentences, m.End-1)
		if match.Kind != scan.Hash {
			outer = m
		} else if outer != nil && outer.Contains(m.Span) {
			m.within = outer
		}
		rule := intel.Locate(in.Rules, m.Start)
		m.inRule = rule >= 0 && in.Rules[rule].Contains(m.Span)
		// A rule's metadata names the samples that it was written for.
		if !m.inRule || m.Kind == scan.Hash && prose.NewPhrase(in.Doc.Text[max(0, m.Start-24):m.Start]).Has("hash*|sample*|md5|sha1|sha256") {
			m.previous, previous = previous, m
			mentions = append(mentions, m)
		}
	}
	measureRuns(in.Doc, mentions)
	return mentions
}

func measureRuns(doc *intel.Document, mentions []*mention) {
	const maxGap = 8
	start := 0
	for i := 1; i <= len(mentions); i++ {
		if i < len(mentions) {
			gap := doc.Text[min(mentions[i-1].End, mentions[i].Start):mentions[i].Start]
			if len(gap) <= maxGap && !strings.ContainsFunc(gap, unicode.IsLetter) {
				continue
			}
		}
		for _, m := range mentions[start:i] {
			m.run = i - start
		}
		start = i
	}
}

// firmLabel returns the label if it surely is one. Where a table was flattened to
// lines, the line before a value may be the end of the row above.
func (m *mention) firmLabel() prose.Phrase {
	doc := m.in.Doc
	if m.in.Heads.At(m.Start) != "" || m.run > 1 {
		return m.words().label
	}
	if m.intro >= 0 && m.intro == m.sentence-1 {
		intro := doc.Sentences[m.intro]
		if doc.Text[intro.End-1] == ':' || doc.Blocks[intel.Locate(doc.Blocks, intro.Start)].Level > 0 {
			return m.words().label
		}
	}
	return " "
}

func (m *mention) words() *surroundings {
	if m.around != nil {
		return m.around
	}
	sentence := m.in.Doc.Sentences[m.sentence]
	before := m.in.between(min(m.Start, max(sentence.Start, m.Start-sentenceReach)), m.Start)
	after := m.in.between(m.End, max(m.End, min(sentence.End, m.End+sentenceReach)))
	last, first := before[len(before)-1], after[0]
	if n := len(before); n > 1 {
		// What follows a value in brackets, or on a line that the value opens, describes that value and not the next.
		opensLine := strings.TrimRight(before[n-2], " -–•*")
		if strings.HasSuffix(strings.TrimRight(last, " -–,;\n"), ")") {
			last = ""
		} else if opensLine == "" || strings.HasSuffix(opensLine, "\n") {
			last = last[strings.LastIndexByte(last, '\n')+1:]
		}
	}
	m.around = &surroundings{
		before:     prose.NewPhrase(strings.Join(before, " ")),
		after:      prose.NewPhrase(strings.Join(after, " ")),
		justBefore: prose.NewPhrase(last[max(0, len(last)-closeReach):]),
		justAfter:  prose.NewPhrase(first[:min(len(first), closeReach)]),
		label:      m.labelOf(),
	}
	return m.around
}

// between returns the pieces of text from start to end that lie between values. There is at least one.
func (in *Input) between(start, end int) []string {
	var pieces []string
	for i := max(0, intel.Locate(in.Matches, start)-1); i < len(in.Matches) && in.Matches[i].Start < end; i++ {
		if match := in.Matches[i]; match.End > start {
			pieces = append(pieces, in.Doc.Text[start:max(start, match.Start)])
			start = min(end, match.End)
		}
	}
	return append(pieces, in.Doc.Text[start:end])
}

// labelOf returns the words that introduce the list or column which the mention stands in.
func (m *mention) labelOf() prose.Phrase {
	const maxEntryWords = 3
	if head := m.column(); head.Count() > 0 {
		return head
	}
	doc := m.in.Doc
	if m.intro < 0 || doc.Blocks[m.block].Kind != intel.Code && m.in.wordsOf(doc.Sentences[m.sentence]).Count() > maxEntryWords {
		return " "
	}
	return m.in.wordsOf(doc.Sentences[m.intro])
}

// wordsOf returns the last words of a span, less its values.
func (in *Input) wordsOf(span intel.Span) prose.Phrase {
	return prose.NewPhrase(strings.Join(in.between(max(span.Start, span.End-sentenceReach), span.End), " "))
}

// says reports whether the mention's sentence, row or label holds a cue.
func (m *mention) says(cues prose.Cues) bool {
	w := m.words()
	return w.before.Has(cues) || w.after.Has(cues) || w.label.Has(cues)
}
