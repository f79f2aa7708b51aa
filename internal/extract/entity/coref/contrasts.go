package coref

import (
	"strings"

	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A contrast is a place that treats some names as different things: a plain list, or one's acting on the other.
// It is known by its first token.
type contrast = int

// contrasts returns, for each name, the contrasts that it is in.
func contrasts(t *mention.Text, names []*mention.Name) []map[contrast]bool {
	in := make([]map[contrast]bool, len(names))
	for i := range in {
		in[i] = map[contrast]bool{}
	}
	uses := inOrder(names, func(n *mention.Name) []mention.Mention { return n.Mentions })
	for first, end := 0, 0; first < len(uses); first = end {
		for end = first + 1; end < len(uses) && enumerates(t, uses[end-1].Range, uses[end].Range); {
			end++
		}
		list := mention.Range{First: uses[first].First, End: uses[end-1].End}
		if end-first > 1 && !givesNames(t, list) {
			for _, use := range uses[first:end] {
				in[use.Of][list.First] = true
			}
		}
		if first > 0 && opposes(t, uses[first-1].Range, list) {
			// The token before the list stands for this contrast, as no list starts there.
			in[uses[first-1].Of][list.First-1], in[uses[first].Of][list.First-1] = true, true
		}
	}
	return in
}

// enumerates reports whether a comma or "and" joins two mentions. A slash, a bracket or "or" may give another name.
func enumerates(t *mention.Text, a, b mention.Range) bool {
	gap := strings.Trim(t.Gap(a.End), ` "'`)
	return InList(t, a, b) && (gap == "," || gap == "") && t.Tokens[a.End].Word.Text != "or" && (gap == "," || b.First > a.End)
}

// givesNames reports whether the words around a list may make it one of names for the same thing.
func givesNames(t *mention.Text, list mention.Range) bool {
	const reach = 14
	const cues prose.Cues = "aka|a k a|known|alias*|name|names|named|called|calls|dubbed|moniker*|synonym*|same|referred|tracked as|tracks as|track as"
	return leadIn(t, list.First) != "other" || t.Before(list.First, reach).Has(cues) || t.After(list.End, reach/2).Has("same|names|alias*|synonym*")
}

// opposes reports whether the few words between two mentions make one the other's object, or deny that they are one.
func opposes(t *mention.Text, a, b mention.Range) bool {
	const farthest = 6
	const cues prose.Cues = "use|uses|used|using|deploy*|drop*|deliver*|install*|download|downloads|downloaded|load|loads|loaded|launch*|" +
		"execut*|runs|ran|inject*|distribut*|spread*|target*|attacked|hacked|is not|unlike|distinct from|separate from|different from|" +
		"differs from|unrelated to|confused with"
	if b.First-a.End > farthest || t.SentenceIndex(a.First) != t.SentenceIndex(b.First) || leadIn(t, b.First) != "other" {
		return false
	}
	return t.After(a.End, b.First-a.End).Has(cues)
}

// standsAlone reports whether the report calls a name's bearer a separate one, without saying from which.
func standsAlone(t *mention.Text, n *mention.Name) bool {
	const reach = 8
	const cues prose.Cues = "separately|a separate|a different|a distinct|an unrelated|are separate|are different|are distinct|" +
		"is separate|is distinct|is unrelated|are unrelated|is another group|is another actor|not the same"
	for _, m := range mention.Sample(n.Mentions) {
		if after := t.After(m.End, reach); after.StartsWith("is|are|was|were|and|a|an") && after.Has(cues) && !after.Has("name|names") ||
			t.Before(m.First, reach/2).Has("separate group|different group|separate actor|different actor|separate cluster") {
			return true
		}
	}
	return false
}

// inTurn reports whether the text goes from one name to the other and back, or sets them in one sentence.
func inTurn(t *mention.Text, a, b *mention.Name) bool {
	if a.Mentions[0].First > b.Mentions[0].First {
		a, b = b, a
	}
	return t.SentenceIndex(a.Mentions[len(a.Mentions)-1].First) >= t.SentenceIndex(b.Mentions[0].First)
}
