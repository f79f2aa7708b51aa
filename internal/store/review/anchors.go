package review

import (
	"strings"
	"sync"
	"unicode"

	"github.com/dossier-cti/dossier/intel"
)

// anchors finds the findings and passages of an earlier analysis in the present one, which another reader may have made.
type anchors struct {
	doc *intel.Document
	// byPlace holds the ids of findings, under their [place].
	byPlace func() map[string]string
	// bare is the text without white space, and the offset in the text of each of its bytes.
	bare func() (string, []int)
}

func newAnchors(doc *intel.Document, items []Item) anchors {
	byPlace := func() map[string]string {
		ids := map[string]string{}
		for _, it := range items {
			if at := place(it); at != "" && ids[at] == "" {
				ids[at] = it.ID()
			}
		}
		return ids
	}
	bare := func() (string, []int) {
		offsets := make([]int, 0, len(doc.Text))
		for i, r := range doc.Text {
			for j := 0; !unicode.IsSpace(r) && j < len(string(r)); j++ {
				offsets = append(offsets, i+j)
			}
		}
		return squeeze(doc.Text), offsets
	}
	return anchors{doc, sync.OnceValue(byPlace), sync.OnceValues(bare)}
}

// find returns what a stored finding is now, or the zero Item.
func (d *Draft) find(then Item) Item {
	same, at := d.Get(then.ID()), ""
	// A step's id only counts the uses of its technique, so its passage says more.
	if same == (Item{}) || same.Step != nil && place(same) != place(then) {
		at = place(then)
	}
	if at == "" {
		return same
	}
	return d.Get(d.anchors.byPlace()[at])
}

// place identifies a finding by its first passage and the words matched in it, wherever that stands
// and however its lines break. It is empty for the sorts of which one passage may give several.
func place(it Item) string {
	var sort string
	switch {
	case it.Observable != nil:
		sort = "observable"
	case it.Rule != nil:
		sort = "rule"
	case it.Entity != nil && it.Entity.Kind.IsThreat():
		sort = "threat"
	case it.Step != nil:
		sort = it.Step.Technique.ID
	default:
		return ""
	}
	before, match, after := parts(it.Finding().Evidence[0])
	return strings.Join([]string{sort, before, match, after}, "\x00")
}

// parts divides a quotation at its match, and drops its white space.
func parts(e intel.Evidence) (before, match, after string) {
	from := min(max(e.Match.Start-e.Start, 0), len(e.Quote))
	to := min(from+e.Match.Len(), len(e.Quote))
	return squeeze(e.Quote[:from]), squeeze(e.Quote[from:to]), squeeze(e.Quote[to:])
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// relocate returns those of some quotations that the text still has, or else the words that they matched.
func (a anchors) relocate(evidence []intel.Evidence) (found []intel.Evidence) {
	for _, e := range evidence {
		if e.End > len(a.doc.Text) || a.doc.Slice(e.Span) != e.Quote {
			before, match, after := parts(e)
			span, ok := a.nearest(before, match, after, e.Match.Start)
			if !ok {
				span, ok = a.nearest("", match, "", e.Match.Start)
			}
			if !ok {
				continue
			}
			e = a.doc.Cite(span)
		}
		if !overlaps(e, found) {
			found = append(found, e)
		}
	}
	return found
}

// nearest returns the place of a match between two texts that is the nearest to an offset.
func (a anchors) nearest(before, match, after string, offset int) (best intel.Span, ok bool) {
	bare, offsets := a.bare()
	for from := 0; match != "" && (!ok || best.Start < offset); {
		i := strings.Index(bare[from:], before+match+after)
		if i < 0 {
			break
		}
		start := from + i + len(before)
		if span := (intel.Span{Start: offsets[start], End: offsets[start+len(match)-1] + 1}); !ok || span.Start-offset < offset-best.Start {
			best, ok = span, true
		} else {
			break
		}
		from += i + 1
	}
	return best, ok
}
