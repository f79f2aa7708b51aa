package summary

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/phrase"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// WriteOperator writes what a CVE affects, needs and gives, and which of that is inferred.
func WriteOperator(w io.Writer, o *vuln.Operator, options Options) error {
	p := blankPage(options)
	p.operator(o)
	p.line("")
	return p.flush(w)
}

func (p *page) operator(o *vuln.Operator) {
	versions := o.Versions()
	p.line(strings.TrimSpace(p.bold(inert.Line(o.ID)) + "  " + inert.Safe(o.Title, versions...)))
	if o.Description != o.Title {
		const mostWords = 150
		words := strings.Fields(inert.Safe(o.Description, versions...))
		if len(words) > mostWords {
			words = append(words[:mostWords], "…")
		}
		p.wrap("  ", "  ", words)
	}
	p.line("")
	p.products("Affects", phrase.ProductBasis(o), o.Affected)
	p.products("Except", vuln.Stated, o.Unaffected)
	for _, row := range phrase.Rows(o) {
		p.row(row.Label, o.Basis[row.Field], row.Values)
		for _, s := range o.Evidence {
			if row.Field == vuln.FieldGains && s.Field == row.Field && len(s.Quotes) > 0 {
				p.row("", "", []string{`"` + inert.Safe(s.Quotes[0].Text) + `"`})
			}
		}
	}
}

const operatorIndent = "               "

// row writes values with where they came from. Stated ones go without remark.
func (p *page) row(label string, basis vuln.Basis, values []string) {
	if len(values) == 0 {
		return
	}
	words := strings.Fields(inert.Line(strings.Join(values, ", ")))
	if basis != "" && basis != vuln.Stated {
		words = append(words, p.faint("("+string(basis)+")"))
	}
	p.wrap(fmt.Sprintf("  %-13s", label), operatorIndent, words)
}

// products writes a row for each of the first products, with its first ranges.
func (p *page) products(label string, basis vuln.Basis, list []vuln.Affected) {
	const most = 8
	var byProduct groups
	for _, a := range list {
		name := a.Name()
		if len(a.Platforms) > 0 {
			name += " on " + strings.Join(firstOf(a.Platforms, most), " or ")
		}
		byProduct.add(name, cmp.Or(a.Versions(), "any version"))
	}
	if len(list) == 0 && label == "Affects" {
		p.row(label, "", []string{"no product is named"})
	}
	for _, name := range firstOf(byProduct.titles, most) {
		if ranges := byProduct.items[name]; ranges != nil {
			p.row(label, basis, []string{name + ": " + strings.Join(firstOf(slices.Compact(ranges), most), "; ")})
		} else {
			p.line(operatorIndent + name)
		}
		label = ""
	}
}

// firstOf cuts a list, and says how much is left out.
func firstOf(items []string, n int) []string {
	if len(items) <= n {
		return items
	}
	return append(items[:n:n], fmt.Sprintf("%d more", len(items)-n))
}
