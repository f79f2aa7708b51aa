package records

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// A date is a time as any of the sources writes it. Without a zone it is UTC.
type date struct{ time.Time }

func (d *date) UnmarshalJSON(data []byte) (err error) {
	var text string
	if err = json.Unmarshal(data, &text); err == nil {
		d.Time, err = ParseDate(text)
	}
	return err
}

// ParseDate reads the spellings that cannot be mistaken. An empty text is the zero time.
func ParseDate(text string) (time.Time, error) {
	if text = strings.TrimSpace(text); text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04:05", time.DateOnly, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", time.DateTime, "2006-01-02 15:04:05Z07:00",
		"2006/1/2", "2.1.2006", "2 Jan 2006", "2-Jan-2006", "2-Jan-06", "2 January 2006", "Jan 2, 2006", "January 2, 2006",
	} {
		// JSON cannot hold a year that a zone has pushed out of four digits.
		if t, err := time.Parse(layout, text); err == nil && t.UTC().Year() > 0 && t.UTC().Year() <= 9999 {
			return t.UTC(), nil
		}
	}
	return time.Time{}, fmt.Errorf("the date %.40q is unclear: write year, month and day, as in 2025-08-25", text)
}

// translations are one text in several languages.
type translations []struct{ Lang, Value string }

// english returns the English text, or else the first.
func (t translations) english() string {
	for _, text := range t {
		if strings.HasPrefix(strings.ToLower(text.Lang), "en") {
			return text.Value
		}
	}
	if len(t) == 0 {
		return ""
	}
	return t[0].Value
}

func addCWE(r *vuln.Record, text string) {
	const most = 100
	if id := vuln.FindCWE(text); id != "" && len(r.CWE) < most && !slices.Contains(r.CWE, id) {
		r.CWE = append(r.CWE, id)
	}
}

// named returns a name, or "" for the words that stand where a source has none.
func named(name string) string {
	name = strings.TrimSpace(name)
	switch strings.ToLower(name) {
	case "n/a", "na", "unknown", "unspecified", "not specified", "not applicable", "none", "*", "-", "?":
		return ""
	}
	return name
}

// addRange adds a product in one range to a list, up to just past the limit.
func addRange(list *[]vuln.Affected, product vuln.Affected, r vuln.Range) {
	if product.Range = r; len(*list) <= MaxAffected {
		*list = append(*list, product)
	}
}
