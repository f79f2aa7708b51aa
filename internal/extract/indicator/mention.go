package indicator

import (
	"strings"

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
	block   int
	// within is the URL or file name that a hash is part of.
	within *mention
	inRule bool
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
	var outer *mention
	for i, match := range in.Matches {
		m := &all[i]
		*m = mention{Match: match, in: &in, block: intel.Locate(in.Doc.Blocks, match.Start)}
		m.section = in.Outline.Block(m.block)
		if match.Kind != scan.Hash {
			outer = m
		} else if outer != nil && outer.Contains(m.Span) {
			m.within = outer
		}
		rule := intel.Locate(in.Rules, m.Start)
		m.inRule = rule >= 0 && in.Rules[rule].Contains(m.Span)
		// A rule's metadata names the samples that it was written for.
		if !m.inRule || m.Kind == scan.Hash && m.words().justBefore.Has("hash*|sample*|md5|sha1|sha256") {
			mentions = append(mentions, m)
		}
	}
	return mentions
}

// listed reports whether the mention stands in the report's own list of indicators.
func (m *mention) listed() bool { return m.section == outline.Indicators }

// alone reports whether the value has its line or cell to itself.
func (m *mention) alone() bool {
	text := m.in.Doc.Text
	before := strings.TrimRight(text[max(0, m.Start-8):m.Start], " -–•*\"'`")
	after := strings.TrimLeft(text[m.End:min(len(text), m.End+8)], " ,;\"'`")
	return (before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\t")) &&
		(after == "" || after[0] == '\n' || after[0] == '\t')
}

func (m *mention) words() *surroundings {
	if m.around != nil {
		return m.around
	}
	doc := m.in.Doc
	sentence := m.Span
	if i := intel.Locate(doc.Sentences, m.Start); i >= 0 {
		sentence = doc.Sentences[i]
	}
	before := m.in.between(max(sentence.Start, m.Start-sentenceReach), m.Start)
	after := m.in.between(m.End, max(m.End, min(sentence.End, m.End+sentenceReach)))
	last, first := before[len(before)-1], after[0]
	m.around = &surroundings{
		before:     prose.NewPhrase(strings.Join(before, " ")),
		after:      prose.NewPhrase(strings.Join(after, " ")),
		justBefore: prose.NewPhrase(last[max(0, len(last)-closeReach):]),
		justAfter:  prose.NewPhrase(first[:min(len(first), closeReach)]),
		label:      prose.NewPhrase(m.label(sentence)),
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

// label returns the words that introduce the list or column which the mention stands in.
func (m *mention) label(sentence intel.Span) string {
	const maxWords, maxSteps = 3, 200
	if head := m.in.Heads.At(m.Start); head != "" {
		return head
	}
	doc := m.in.Doc
	wordsOf := func(span intel.Span) string {
		return strings.Join(m.in.between(max(span.Start, span.End-sentenceReach), span.End), " ")
	}
	isEntry := func(span intel.Span) bool {
		i := intel.Locate(m.in.Matches, span.End-1)
		return i >= 0 && m.in.Matches[i].End > span.Start && len(strings.Fields(wordsOf(span))) <= maxWords
	}
	if !isEntry(sentence) && doc.Blocks[m.block].Kind != intel.Code {
		return ""
	}
	i := intel.Locate(doc.Sentences, m.Start) - 1
	for steps := 0; i >= 0 && steps < maxSteps; i, steps = i-1, steps+1 {
		if !isEntry(doc.Sentences[i]) {
			return wordsOf(doc.Sentences[i])
		}
	}
	return ""
}

// says reports whether the mention's sentence, row or label holds a cue.
func (m *mention) says(cues prose.Cues) bool {
	w := m.words()
	return w.before.Has(cues) || w.after.Has(cues) || w.label.Has(cues)
}
