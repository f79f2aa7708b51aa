package cves

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// sure is the confidence from which Dossier's own reading stands.
const sure = 0.75

// fields returns those that a model is asked for.
func fields() []vuln.Field {
	return []vuln.Field{
		vuln.FieldAffected, vuln.FieldSettings, vuln.FieldManipulates, vuln.FieldAccess, vuln.FieldPrivileges, vuln.FieldUserAction, vuln.FieldGains,
	}
}

// metric returns the CVSS metric that holds a field, if one does.
func metric(field vuln.Field) (vuln.Metric, bool) {
	m, ok := map[vuln.Field]vuln.Metric{
		vuln.FieldAccess: vuln.AttackVector, vuln.FieldPrivileges: vuln.PrivilegesRequired, vuln.FieldUserAction: vuln.UserInteraction,
	}[field]
	return m, ok
}

// valueOf returns a field in words that are equal where the values mean the same, and empty where there is none.
func valueOf(o *vuln.Operator, field vuln.Field) string {
	var values []string
	switch field {
	case vuln.FieldAffected:
		for _, a := range o.Affected {
			_, product := a.Names()
			values = append(values, strings.TrimSpace(product+" "+a.Range.String()))
		}
	case vuln.FieldSettings, vuln.FieldManipulates:
		for _, name := range map[vuln.Field][]string{vuln.FieldSettings: o.Settings, vuln.FieldManipulates: o.Manipulates}[field] {
			values = append(values, vuln.PartName(name))
		}
	case vuln.FieldGains:
		for _, gain := range o.Gains {
			values = append(values, string(gain))
		}
	case vuln.FieldAccess:
		return string(o.Access)
	case vuln.FieldPrivileges:
		return string(o.Privileges)
	default:
		return strconv.FormatBool(o.UserAction)
	}
	return strings.Join(slices.Sorted(slices.Values(values)), ", ")
}

// supports reports whether a piece of evidence is for a field.
func supports(s vuln.Support, field vuln.Field) bool {
	if m, ok := metric(field); ok {
		return s.Field == vuln.FieldCVSS3 && strings.HasPrefix(s.Value, m.String()+":")
	}
	return s.Field == field
}

// isOpen reports whether a model may fill a field: no record or user gives it, and Dossier's own reading is missing or unsure.
func isOpen(o *vuln.Operator, field vuln.Field) bool {
	if o.Basis[field] != vuln.Inferred {
		return false
	}
	// A rule gives no confidence, and is taken as sure.
	unsure := func(s vuln.Support) bool { return supports(s, field) && s.Confidence > 0 && s.Confidence < sure }
	return valueOf(o, field) == "" || slices.ContainsFunc(o.Evidence, unsure)
}

// loses reports whether a proposal lacks a product or gain that Dossier is sure of, or had no room for all products.
func loses(o *vuln.Operator, p *proposal, field vuln.Field) bool {
	isSure := func(value string) bool {
		return slices.ContainsFunc(o.Evidence, func(s vuln.Support) bool { return s.Field == field && s.Value == value && s.Confidence >= sure })
	}
	lacks := func(own vuln.Affected) bool {
		return isSure(own.String()) && !slices.ContainsFunc(p.Affected, func(a vuln.Affected) bool { return a.SameProduct(&own) })
	}
	if field == vuln.FieldAffected {
		return len(p.Description) < len(o.Description) || len(p.Affected) == mostProducts || slices.ContainsFunc(o.Affected, lacks)
	}
	return slices.ContainsFunc(o.Gains, func(g vuln.Gain) bool { return isSure(string(g)) && !slices.Contains(p.Gains, g) })
}

// adopt gives an operator a proposal's value of a field.
func adopt(o *vuln.Operator, p *proposal, field vuln.Field) {
	o.Evidence = slices.DeleteFunc(o.Evidence, func(s vuln.Support) bool { return supports(s, field) })
	for _, s := range p.Evidence {
		if s.Field == field {
			o.Evidence = append(o.Evidence, s)
		}
	}
	switch o.Basis[field] = vuln.Proposed; field {
	case vuln.FieldAffected:
		for i, a := range p.Affected {
			if j := slices.IndexFunc(o.Affected, func(own vuln.Affected) bool { return own.SameProduct(&a) }); j >= 0 {
				p.Affected[i].Platforms = o.Affected[j].Platforms
			}
		}
		o.Affected, o.Basis[vuln.FieldVersions] = p.Affected, vuln.Proposed
	case vuln.FieldSettings:
		o.Settings = p.Settings
	case vuln.FieldManipulates:
		o.Manipulates = p.Manipulates
	case vuln.FieldGains:
		o.Gains = p.Gains
		o.AsRoot = o.AsRoot && (slices.Contains(o.Gains, vuln.CodeExecution) || slices.Contains(o.Gains, vuln.PrivilegeEscalation))
	default:
		m, _ := metric(field)
		vector, _ := vuln.ParseVector(o.CVSS3) // An operator always has one.
		letters := map[string]string{"network": "N", "adjacent": "A", "local": "L", "physical": "P", "none": "N", "user": "L", "admin": "H", "false": "N", "true": "R"}
		vector[m] = letters[valueOf(&p.Operator, field)]
		o.SetVector(vector)
	}
}
