package coref

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/prose"
)

// telling is the value of the surest features. The larger a value, the fewer examples its weight needs.
const telling = 2.5

// A Pair is two names, by index, that could be one thing's.
type Pair struct {
	A, B     int
	Features maxent.Features
	ground   ground
}

// Pairs returns the pairs worth judging: names of one kind that follow each other in the text, look alike or share a catalogue entry.
func Pairs(t *mention.Text, names []*mention.Name) []Pair {
	p := pairing{text: t, names: names, index: map[[2]int]int{}}
	p.addNeighbours()
	met := len(p.pairs)
	p.addLookalikes()
	for i := range p.pairs {
		pair := &p.pairs[i]
		// What the text says twice is no truer.
		slices.SortFunc(pair.Features, func(a, b maxent.Feature) int { return cmp.Compare(a.ID, b.ID) })
		pair.Features = slices.Compact(pair.Features)
		a, b := names[pair.A], names[pair.B]
		pair.Features.Add("catalogue and text", standing(a, b), strconv.FormatBool(i < met))
		pair.Features.Add("kinds", string(a.Kind.Family().Entity()), strconv.FormatBool(a.Kind == b.Kind))
		pair.Features.AddValue(telling, "catalogue", standing(a, b))
		pair.Features.Add("catalogue", standing(a, b), string(a.Kind.Family().Entity()))
		pair.Features.Add("rarer", mention.Scale(min(len(a.Mentions), len(b.Mentions))))
		pair.Features.Add("commoner", mention.Scale(max(len(a.Mentions), len(b.Mentions))))
	}
	return p.pairs
}

type pairing struct {
	text  *mention.Text
	names []*mention.Name
	pairs []Pair
	index map[[2]int]int
}

// features notes a ground for a pair and returns its features, or nil if the names cannot be one thing's or enough is known of them.
func (p *pairing) features(a, b int, why ground) *maxent.Features {
	const enough = 400
	if a == b || p.names[a].Kind.Family() != p.names[b].Kind.Family() {
		return nil
	}
	key := [2]int{min(a, b), max(a, b)}
	i, seen := p.index[key]
	if !seen {
		i, p.index[key], p.pairs = len(p.pairs), len(p.pairs), append(p.pairs, Pair{A: key[0], B: key[1]})
	}
	if p.pairs[i].ground = max(p.pairs[i].ground, why); len(p.pairs[i].Features) > enough {
		return nil
	}
	return &p.pairs[i].Features
}

// standing says what the catalogue makes of two names.
func standing(a, b *mention.Name) string {
	switch x, y := a.Entry(), b.Entry(); {
	case x == nil || y == nil:
		return "unknown"
	case x == y:
		return "same"
	}
	return "different"
}

// addNeighbours describes the words between each mention and the next of its kind: "X (also known as Y, Z and W)".
func (p *pairing) addNeighbours() {
	const farthest = 16
	t := p.text
	var last [mention.Kinds]*Use
	// lead says what opened the list that the last mention of each kind is in.
	var lead [mention.Kinds]string
	for _, b := range inOrder(p.names, func(n *mention.Name) []mention.Mention { return n.Mentions }) {
		kind := p.names[b.Of].Kind.Family()
		a, opened := last[kind], lead[kind]
		listed := a != nil && InList(t, a.Range, b.Range) && !strings.ContainsAny(t.Gap(a.End), "()")
		if last[kind] = &b; !listed {
			lead[kind] = leadIn(t, b.First)
		}
		if a == nil {
			continue
		}
		apart := t.SentenceIndex(b.First) - t.SentenceIndex(a.First)
		if near := apart == 0 && b.First-a.End <= farthest || apart <= 1 && t.Introduces(b.First); !near {
			continue
		}
		// Two names of one catalogue entry that merely share a sentence are no less one thing's.
		if !listed && lead[kind] == "other" && standing(p.names[a.Of], p.names[b.Of]) == "same" {
			continue
		}
		why := suggested
		if apart == 0 && (lead[kind] == "equating" || lead[kind] == "bracket" && b.First == a.End && !listed) {
			why = equated
		} else if lead[kind] == "other" && t.Gap(a.End) != "/" {
			why = unstated
		}
		f := p.features(a.Of, b.Of, why)
		if f == nil {
			continue
		}
		if listed {
			f.AddValue(telling, "list", opened)
			f.Add("list", opened, t.Gap(a.End), mention.Scale(b.First-a.End), string(kind.Entity()))
		} else {
			f.AddValue(telling, "lead", lead[kind], strconv.Itoa(apart))
			f.Add("lead", lead[kind], mention.Scale(b.First-a.End))
		}
		addBetween(f, t, a.Range, b.Range)
	}
}

// leadIn sorts the words before a mention by whether they give another name.
func leadIn(t *mention.Text, first int) string {
	before := t.Before(first, 6)
	switch {
	case before.EndsWith(equatingWords) || before.EndsWith("or") && strings.Contains(t.Gap(first-1), "("):
		return "equating"
	case t.Introduces(first) || before.EndsWith("as") && before.Has("known|tracked|tracks|referred|identified|detected"):
		return "naming"
	case before.Has("overlap*"):
		return "overlap"
	case strings.Contains(t.Gap(first), "("):
		return "bracket"
	}
	return "other"
}

const equatingWords prose.Cues = "aka|a k a|also known as|also called|also tracked as|also referred to as|also named|otherwise known as|" +
	"formerly|formerly known as|previously known as|formerly tracked as|previously tracked as|better known as|also dubbed|" +
	"also identified as|publicly known as|commonly known as|sometimes called|alias|aliases|the names|the name|short for|" +
	"sometimes referred to as|also known by|also goes by|renamed|renamed to|formerly called|originally called"

func addBetween(f *maxent.Features, t *mention.Text, a, b mention.Range) {
	const short, most = 3, 16
	f.Add("distance", mention.Scale(b.First-a.End))
	f.Add("marks", t.Gap(a.End), mention.Scale(b.First-a.End), t.Gap(b.End))
	f.Add("first word", t.Gap(a.End), t.Near(a.End-1, 1).Feature())
	f.Add("last words", t.Near(b.First, -2).Feature(), t.Near(b.First, -1).Feature())
	phrase := []string{t.Gap(a.End)}
	for i := max(a.End, b.First-most); i < b.First; i++ {
		f.Add("between", t.Tokens[i].Word.Feature())
		phrase = append(phrase, t.Tokens[i].Word.Feature(), t.Gap(i+1))
	}
	f.AddIf(b.First-a.End <= short, "phrase", strings.Join(phrase, ""))
}
