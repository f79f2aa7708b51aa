package facts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/frame"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// operator returns what is stored of a CVE, or nil.
func (q *Inquiry) operator(ctx context.Context, t *frame.Thing) (*vuln.Operator, error) {
	stored, err := q.View.CVE(ctx, strings.ToUpper(t.Senses[0].Name))
	if errors.Is(err, store.ErrNoCVE) || err == nil && !q.general() {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return stored.Operator, nil
}

func citeRecord(o *vuln.Operator, statement string) intel.Citation {
	origin := intel.Metadata{Title: o.Title, Publisher: "CVE record", Published: o.Published, URL: "https://www.cve.org/CVERecord?id=" + o.ID}
	c := reference(o.ID, origin, statement)
	c.Versions = o.Versions()
	return c
}

// fromRecord returns a value of an operator's field. One that the record does not state is cited by the words that it was read in.
func fromRecord(o *vuln.Operator, field vuln.Field, text, statement string) *Finding {
	f := &Finding{Answer: intel.Answer{Text: text, Confidence: stated, Evidence: []intel.Citation{citeRecord(o, statement)}}}
	switch basis := o.Basis[field]; basis {
	case vuln.Assumed:
		f.Confidence = 0
	case vuln.Corrected:
		f.Detail = "as a user corrected it"
	case vuln.Inferred:
		const inferred = 0.75
		f.Detail, f.Confidence = "inferred from the record's words", inferred
		for _, s := range o.Evidence {
			if s.Field == field && s.Confidence > 0 && s.Value == strings.ReplaceAll(text, " ", "-") {
				f.Confidence = min(s.Confidence, stated)
			}
		}
		f.Evidence[0].Quote = cmp.Or(o.Description, o.Title, statement)
	}
	return f
}

// record finds what a CVE affects, what it gives an attacker, or how severe it is.
func (q *Inquiry) record(ctx context.Context) (found []*Finding, err error) {
	o, err := q.operator(ctx, q.Frame.Subject)
	if o == nil {
		return nil, err
	}
	switch q.Frame.Intent {
	case frame.Products:
		for _, a := range o.Affected {
			if !slices.ContainsFunc(found, func(f *Finding) bool { return f.Text == a.String() }) {
				found = append(found, fromRecord(o, vuln.FieldAffected, a.String(), o.ID+" affects "+a.String()+"."))
			}
		}
	case frame.Gains:
		for _, gain := range o.Gains {
			text := strings.ReplaceAll(string(gain), "-", " ")
			f := fromRecord(o, vuln.FieldGains, text, o.ID+" gives an attacker "+text+".")
			if gain == vuln.CodeExecution && o.AsRoot {
				f.Text += " with the highest rights"
			}
			found = append(found, f)
		}
	case frame.Severity:
		if o.CVSS3 != "" {
			text := fmt.Sprintf("%.1f (%s)", o.Score, rating(o.Score))
			found = append(found, fromRecord(o, vuln.FieldCVSS3, "CVSS "+text, fmt.Sprintf("%s has the base score %s, from %s.", o.ID, text, o.CVSS3)))
		}
	}
	return found, nil
}

// rating returns CVSS 3's word for a score.
func rating(score float64) string {
	switch {
	case score >= 9:
		return "critical"
	case score >= 7:
		return "high"
	case score >= 4:
		return "medium"
	case score > 0:
		return "low"
	}
	return "none"
}

func (q *Inquiry) defineCVE(ctx context.Context, f *Finding) error {
	o, err := q.operator(ctx, q.Frame.Subject)
	if o != nil && o.Title+o.Description != "" {
		opening, _, _ := strings.Cut(o.Description, ". ")
		f.Text, f.Evidence = cmp.Or(o.Title, opening), []intel.Citation{citeRecord(o, cmp.Or(o.Description, o.Title))}
	}
	return err
}

// knownExploited finds the condition's CVE in CISA's catalogue.
func (q *Inquiry) knownExploited(ctx context.Context) ([]*Finding, error) {
	o, err := q.operator(ctx, &q.Frame.Conditions[0].Thing)
	if o == nil || o.KEV == nil {
		return nil, err
	}
	statement := fmt.Sprintf("%s has been among the Known Exploited Vulnerabilities since %s.", o.ID, o.KEV.Added.Format(time.DateOnly))
	if o.KEV.Ransomware {
		statement += " It is known to be used by ransomware."
	}
	origin := intel.Metadata{Publisher: "CISA", Published: o.KEV.Added, URL: "https://www.cisa.gov/known-exploited-vulnerabilities-catalog"}
	return []*Finding{{Answer: intel.Answer{Text: o.ID, Confidence: stated, Evidence: []intel.Citation{reference(o.ID, origin, statement)}}}}, nil
}
