package cves

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/llm/ground"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/version"
)

// A fault is a part of an answer that the description or the vocabulary does not bear out.
type fault struct {
	field         vuln.Field
	claim, reason string
}

// A proposal is what is sound in an answer.
type proposal struct {
	vuln.Operator
	faults []fault
	text   *ground.Text
}

// validate holds an answer to the vocabulary and the description.
func validate(description string, a Answer) *proposal {
	const outside = "it is not in the vocabulary"
	p := &proposal{Operator: vuln.Operator{Description: description, UserAction: a.UserAction}, text: ground.New(description)}
	if (&vuln.Correction{Access: &a.Access}).Check() == nil {
		p.Access = a.Access
	} else {
		p.refuse(vuln.FieldAccess, string(a.Access), outside)
	}
	if (&vuln.Correction{Privileges: &a.Privileges}).Check() == nil {
		p.Privileges = a.Privileges
	} else {
		p.refuse(vuln.FieldPrivileges, string(a.Privileges), outside)
	}
	for _, product := range a.Affected[:min(len(a.Affected), mostProducts)] {
		p.addProduct(product)
	}
	p.Settings, p.Manipulates = p.names(vuln.FieldSettings, a.Settings), p.names(vuln.FieldManipulates, a.Manipulates)
	for _, g := range a.Gains[:min(len(a.Gains), mostItems)] {
		switch quote, quoted := p.text.Quotation(g.Quote); {
		case !slices.Contains(vuln.Gains(), g.Gain):
			p.refuse(vuln.FieldGains, string(g.Gain), outside)
		case !quoted:
			p.refuse(vuln.FieldGains, string(g.Gain)+": "+g.Quote, ground.NoQuote)
		case !slices.Contains(p.Gains, g.Gain):
			p.Gains = append(p.Gains, g.Gain)
			p.support(vuln.FieldGains, string(g.Gain), quote)
		}
	}
	return p
}

func (p *proposal) refuse(field vuln.Field, claim, reason string) {
	p.faults = append(p.faults, fault{field, claim, reason})
}

func (p *proposal) support(field vuln.Field, value string, spans ...intel.Span) {
	s := vuln.Support{Field: field, Value: value}
	for _, span := range spans {
		s.Quotes = append(s.Quotes, vuln.Quote{Span: span, Text: p.Description[span.Start:span.End]})
	}
	p.Evidence = append(p.Evidence, s)
}

func (p *proposal) names(field vuln.Field, claimed []string) (names []string) {
	for _, name := range claimed[:min(len(claimed), mostItems)] {
		if mentions := p.text.Mentions(name); len(mentions) == 0 {
			p.refuse(field, name, ground.NoName)
		} else if name = p.spelling(name, mentions[0]); !slices.Contains(names, name) {
			names = append(names, name)
			p.support(field, name, mentions[0])
		}
	}
	return names
}

// spelling keeps signs at a name's ends, as in "/api" or "Notepad++", only if the description has them.
func (p *proposal) spelling(name string, mention intel.Span) string {
	if name = strings.TrimSpace(name); strings.Contains(p.Description, name) {
		return name
	}
	return p.Description[mention.Start:mention.End]
}

func (p *proposal) addProduct(product Product) {
	a := product.affected()
	claim, mentions := a.String(), p.text.Mentions(a.Product)
	if len(mentions) == 0 {
		p.refuse(vuln.FieldAffected, claim, ground.NoName)
		return
	}
	a.Product, a.Vendor = p.spelling(a.Product, mentions[0]), ""
	if makers := p.text.Mentions(product.Vendor); len(makers) > 0 {
		a.Vendor = p.spelling(product.Vendor, makers[0])
	}
	quotes := mentions[:1]
	for _, number := range []string{a.Version, a.StartIncluding, a.EndIncluding, a.EndExcluding} {
		if span, ok := findVersion(p.Description, number); ok {
			quotes = append(quotes, span)
		} else if number != "" {
			p.refuse(vuln.FieldAffected, claim, "the version is not in the text")
			return
		}
	}
	end := cmp.Or(a.EndIncluding, a.EndExcluding)
	if a.Version != "" && a.StartIncluding+end != "" || a.EndIncluding != "" && a.EndExcluding != "" ||
		a.StartIncluding != "" && end != "" && version.Compare(a.StartIncluding, end) > 0 {
		p.refuse(vuln.FieldAffected, claim, "its versions contradict each other")
	} else if !slices.ContainsFunc(p.Affected, func(other vuln.Affected) bool { return other.String() == a.String() }) {
		p.Affected = append(p.Affected, a)
		p.support(vuln.FieldAffected, a.String(), quotes...)
	}
}

// findVersion finds a whole version: "4.1" stands in "4.1.x" and "v4.1", but not in "4.1.12" or "14.1".
func findVersion(text, number string) (intel.Span, bool) {
	if !strings.ContainsAny(number, "0123456789") || len(number) > longestName {
		return intel.Span{}, false
	}
	at := regexp.MustCompile(`(?:^|[^\d.])(` + regexp.QuoteMeta(strings.ToValidUTF8(number, "")) + `)(?:$|[^\d.]|\.$|\.\D)`).FindStringSubmatchIndex(text)
	if at == nil {
		return intel.Span{}, false
	}
	return intel.Span{Start: at[2], End: at[3]}, true
}

// complaints words the faults for the model.
func (p *proposal) complaints() (lines []string) {
	for _, f := range p.faults {
		lines = append(lines, string(f.field)+` "`+strings.ToValidUTF8(f.claim[:min(len(f.claim), longestQuote)], "")+`": `+f.reason)
	}
	return lines
}

// faulty reports whether a part of a field was refused.
func (p *proposal) faulty(field vuln.Field) bool {
	return slices.ContainsFunc(p.faults, func(f fault) bool { return f.field == field })
}
