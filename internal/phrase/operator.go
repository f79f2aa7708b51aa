package phrase

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// A Row is one thing that an operator says. Its values are the record's, and still need [inert.Line].
type Row struct {
	Label string
	// Field is empty if the row has no basis.
	Field  vuln.Field
	Values []string
}

// Rows says what an operator needs and gives, and what else is known of it. A row may have no values.
func Rows(o *vuln.Operator) []Row {
	return []Row{
		{"Only with", vuln.FieldSettings, o.Settings},
		{"Access", vuln.FieldAccess, []string{string(o.Access)}},
		{"Privileges", vuln.FieldPrivileges, []string{string(o.Privileges)}},
		{"User action", vuln.FieldUserAction, []string{map[bool]string{true: "needed", false: "none"}[o.UserAction]}},
		{"Manipulates", vuln.FieldManipulates, o.Manipulates},
		{"Gains", vuln.FieldGains, Gains(o)},
		{"Severity", vuln.FieldCVSS3, []string{fmt.Sprintf("%.1f", o.Score), o.CVSS3}},
		{"Weakness", vuln.FieldCWE, o.CWE},
		{"Techniques", vuln.FieldTechniques, o.Techniques},
		{"Exploited", "", exploitationWords(o.Exploitation)},
		{"Also called", "", o.Aliases},
		{"Records", "", recordWords(o)},
	}
}

// ProductBasis also tells of versions or platforms that were inferred for a stated product.
func ProductBasis(o *vuln.Operator) vuln.Basis {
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

// Gains says what an operator gives.
func Gains(o *vuln.Operator) (words []string) {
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
