package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/infer/product"
	"github.com/dossier-cti/dossier/internal/vuln/infer/ranges"
	"github.com/dossier-cti/dossier/internal/vuln/infer/token"
)

// A subject is one product, however often it is named.
type subject struct {
	product.Mention
	key    string
	ranges []ranges.Range
}

// affected returns an alternative for each range of each product, the likeliest product first.
func affected(text string, tagger *product.Model) (claims []vuln.Claim[vuln.Affected]) {
	tokens := token.Split(text)
	mentions := tagger.Find(text, tokens)
	if len(mentions) == 0 {
		return nil
	}
	subjects, subjectOf := group(text, mentions)
	spans := make([]intel.Span, len(mentions))
	for i, m := range mentions {
		spans[i] = m.Span
	}
	for _, r := range ranges.Read(text, tokens, spans) {
		s := subjectOf[max(0, r.Product)]
		s.ranges = append(s.ranges, r)
	}
	shareRanges(text, mentions, subjectOf)
	for _, s := range settleBare(text, likeliestFirst(dropVariants(subjects))) {
		claims = append(claims, s.claims(text)...)
	}
	return claims
}

func likeliestFirst(subjects []*subject) []*subject {
	best := 0
	for i, s := range subjects {
		if s.Confidence > subjects[best].Confidence {
			best = i
		}
	}
	return slices.Concat(subjects[best:best+1], subjects[:best], subjects[best+1:])
}

// settleBare deals with the products that got no versions where others did, as each would say that all its versions are affected.
// The likeliest one, and one that opens the text, take its only list of versions. Another is dropped, unless the tagger is sure or versions were meant.
func settleBare(text string, subjects []*subject) []*subject {
	const sure, reach = 0.8, 24
	first := subjects[0]
	after := func(s *subject) prose.Phrase { return prose.NewPhrase(text[s.End:min(len(text), s.End+reach)]) }
	bare := func(s *subject) bool { return s.ranges == nil && !after(s).Has("all|version*|before|prior") }
	var versioned []*subject
	for _, s := range subjects {
		if slices.ContainsFunc(s.ranges, func(r ranges.Range) bool { return strings.Contains(r.String(), ".") }) {
			versioned = append(versioned, s)
		}
	}
	for _, s := range subjects {
		if (s == first || s.Start <= len("The ")) && bare(s) && len(versioned) == 1 && s.Start < versioned[0].Start && !after(s).Has("of") {
			s.ranges = slices.Clone(versioned[0].ranges)
		}
	}
	return slices.DeleteFunc(subjects, func(s *subject) bool {
		// Beside a product without versions, a name with a plain number is a part or a protocol: "IKE version 2".
		numbered := first.ranges == nil && s.ranges != nil && versioned == nil
		listed := strings.HasPrefix(text[s.End:], ",")
		return s != first && s.Confidence < sure && !listed && (numbered || bare(s) && versioned != nil)
	})
}

// group returns the subjects in their order, and that of each mention.
func group(text string, mentions []product.Mention) (subjects, subjectOf []*subject) {
	var vendors []string
	for _, m := range mentions {
		if vendor := prose.Key(text[m.Vendor.Start:m.Vendor.End]); !slices.Contains(vendors, vendor) {
			vendors = append(vendors, vendor)
		}
	}
	for _, m := range mentions {
		key := prose.Key(text[m.Start:m.End])
		// "Heron Gateway" and "Gateway" are one.
		for _, vendor := range vendors {
			key = cmp.Or(strings.TrimPrefix(key, vendor), key)
		}
		i := slices.IndexFunc(subjects, func(s *subject) bool {
			return s.key == key || endsName(text, s.Mention, m) || endsName(text, m, s.Mention)
		})
		if i < 0 {
			i, subjects = len(subjects), append(subjects, &subject{Mention: m, key: key})
		}
		if s := subjects[i]; s.key != key && m.Confidence > s.Confidence {
			s.Mention, s.key = m, key
		}
		subjects[i].Confidence = max(subjects[i].Confidence, m.Confidence)
		subjectOf = append(subjectOf, subjects[i])
	}
	return subjects, subjectOf
}

// endsName reports whether a mention is the end of a longer name that stands there whole, though the tagger took only a part.
func endsName(text string, part, longer product.Mention) bool {
	return strings.HasSuffix(text[:part.End], text[longer.Start:longer.End]) && part.End-part.Start < longer.End-longer.Start
}

// shareRanges gives the versions in "Ledger and Quillpost before 4.8" to both.
func shareRanges(text string, mentions []product.Mention, subjectOf []*subject) {
	// Without a limit, a hostile text could ask for every one of hundreds of ranges for each of hundreds of products.
	const mostShared = 32
	for i := len(mentions) - 2; i >= 0; i-- {
		next := mentions[i+1]
		gap := strings.TrimSuffix(text[mentions[i].End:next.Start], text[next.Vendor.Start:next.Vendor.End]+" ")
		between := prose.NewPhrase(gap)
		// The tagger may have left out a few words of an item, or a short item.
		listed := between.Count() <= 3 && strings.Contains(gap, ",") && !strings.ContainsAny(gap, ".;")
		if subjectOf[i].ranges == nil && len(subjectOf[i+1].ranges) <= mostShared && (len(between) == 1 || between.Is("and|or") || listed) {
			subjectOf[i].ranges = slices.Clone(subjectOf[i+1].ranges)
		}
	}
}

// dropVariants joins a name that has no versions with a longer or shorter form that has, under the likelier of the two.
// Left alone, it would say that every version is affected.
func dropVariants(subjects []*subject) (kept []*subject) {
	for _, s := range subjects {
		i := slices.IndexFunc(subjects, func(o *subject) bool {
			return s.ranges == nil && o.ranges != nil && (strings.Contains(s.key, o.key) || strings.Contains(o.key, s.key))
		})
		if i < 0 {
			kept = append(kept, s)
		} else if s.Confidence > subjects[i].Confidence {
			subjects[i].Mention = s.Mention
		}
	}
	return kept
}

func (s *subject) claims(text string) (claims []vuln.Claim[vuln.Affected]) {
	name := func(span intel.Span) string { return strings.Join(strings.Fields(text[span.Start:span.End]), " ") }
	whole := vuln.Claim[vuln.Affected]{
		Value:      vuln.Affected{Vendor: name(s.Vendor), Product: name(s.Span)},
		Confidence: maxent.Rounded(s.Confidence), Evidence: []intel.Span{s.Span},
	}
	for _, r := range ranges.Settle(s.ranges) {
		claim := whole
		claim.Value.Range, claim.Evidence = r.Range, []intel.Span{s.Span, r.Evidence}
		claims = append(claims, claim)
	}
	if claims == nil {
		claims = append(claims, whole)
	}
	return claims
}
