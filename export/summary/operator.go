package summary

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/internal/inert"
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
	row := func(label string, field vuln.Field, values ...string) { p.row(label, o.Basis[field], values) }
	p.products("Affects", productBasis(o), o.Affected)
	p.products("Except", vuln.Stated, o.Unaffected)
	row("Only with", vuln.FieldSettings, o.Settings...)
	row("Access", vuln.FieldAccess, string(o.Access))
	row("Privileges", vuln.FieldPrivileges, string(o.Privileges))
	row("User action", vuln.FieldUserAction, map[bool]string{true: "needed", false: "none"}[o.UserAction])
	row("Manipulates", vuln.FieldManipulates, o.Manipulates...)
	row("Gains", vuln.FieldGains, gainWords(o)...)
	for _, s := range o.Evidence {
		if s.Field == vuln.FieldGains && len(s.Quotes) > 0 {
			p.row("", "", []string{`"` + inert.Safe(s.Quotes[0].Text) + `"`})
		}
	}
	row("Severity", vuln.FieldCVSS3, fmt.Sprintf("%.1f", o.Score), o.CVSS3)
	row("Weakness", vuln.FieldCWE, o.CWE...)
	row("Techniques", vuln.FieldTechniques, o.Techniques...)
	row("Exploited", "", exploitationWords(o.Exploitation)...)
	row("Also called", "", o.Aliases...)
	row("Records", "", recordWords(o)...)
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

// productBasis also tells of versions or platforms that were inferred for a stated product.
func productBasis(o *vuln.Operator) vuln.Basis {
	var parts []string
	for _, s := range o.Evidence {
		if s.Field == vuln.FieldVersions || s.Field == vuln.FieldPlatforms {
			parts = append(parts, string(s.Field))
		}
	}
	if o.Basis[vuln.FieldAffected] != vuln.Stated || parts == nil {
		return o.Basis[vuln.FieldAffected]
	}
	return vuln.Basis(strings.Join(slices.Compact(parts), " and ")) + " " + vuln.Inferred
}

// firstOf cuts a list, and says how much is left out.
func firstOf(items []string, n int) []string {
	if len(items) <= n {
		return items
	}
	return append(items[:n:n], fmt.Sprintf("%d more", len(items)-n))
}

func gainWords(o *vuln.Operator) (words []string) {
	for _, g := range o.Gains {
		words = append(words, string(g))
	}
	if len(words) == 0 {
		return []string{"none is named"}
	} else if o.AsRoot {
		words = append(words, "as root")
	}
	return words
}

func exploitationWords(e vuln.Exploitation) (words []string) {
	if e.KEV != nil {
		words = append(words, "in KEV since "+e.KEV.Added.Format(time.DateOnly))
		if e.KEV.Ransomware {
			words = append(words, "by ransomware")
		}
	}
	if e.EPSS != nil {
		words = append(words, fmt.Sprintf("EPSS %.1f%%", 100*e.EPSS.Probability))
	}
	return words
}

func recordWords(o *vuln.Operator) (words []string) {
	for _, source := range o.Sources {
		words = append(words, string(source))
	}
	if !o.Published.IsZero() {
		words = append(words, "published "+o.Published.Format(time.DateOnly))
	}
	if !o.Modified.IsZero() {
		words = append(words, "changed "+o.Modified.Format(time.DateOnly))
	}
	return words
}
