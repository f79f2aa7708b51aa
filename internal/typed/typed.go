// Package typed reads markings, filters and findings as people type them, on the command line or in an address.
package typed

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/metadata"
)

// Marking reads a TLP level as people write it.
func Marking(text string) (intel.TLP, error) {
	word := strings.TrimLeft(strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(text)), "TLP"), ":-_ ")
	marking := intel.TLP(strings.NewReplacer("WHITE", "CLEAR", " + ", "+", "-", "+", "_", "+", " ", "+").Replace(word))
	if marking.Stricter(intel.TLPClear) != marking {
		return "", fmt.Errorf("%q is no TLP level: use clear, green, amber, amber+strict or red", text)
	}
	return marking, nil
}

// A Filter is a [dossier.Filter] in words.
type Filter struct {
	// Since and Until are a year, a month or a day, which is included.
	Since, Until, Source string
	// Markings may have "none", and several between commas.
	Markings, Entities, Techniques []string
}

// Parse reads a filter. In errors, dashes stand before the names of its fields.
func (f Filter) Parse(dashes string) (filter dossier.Filter, err error) {
	filter = dossier.Filter{Source: f.Source, Entities: f.Entities, Techniques: f.Techniques}
	if filter.From, _, err = parsePeriod(f.Since); err != nil {
		return filter, fmt.Errorf("%ssince: %w", dashes, err)
	}
	if _, filter.Before, err = parsePeriod(f.Until); err != nil {
		return filter, fmt.Errorf("%suntil: %w", dashes, err)
	}
	if !filter.Before.IsZero() && !filter.From.Before(filter.Before) {
		return filter, fmt.Errorf("%[1]ssince is later than %[1]suntil", dashes)
	}
	for text := range strings.FieldsFuncSeq(strings.Join(f.Markings, ","), func(r rune) bool { return r == ',' }) {
		var marking intel.TLP
		if !strings.EqualFold(strings.TrimSpace(text), "none") {
			if marking, err = Marking(text); err != nil {
				return filter, err
			}
		}
		filter.Markings = append(filter.Markings, marking)
	}
	return filter, nil
}

// parsePeriod returns the start of a year, month or day, and of the next one. An empty text gives zeros.
func parsePeriod(text string) (start, end time.Time, err error) {
	if text = strings.TrimSpace(text); text == "" {
		return start, end, nil
	}
	if year, err := time.Parse("2006", text); err == nil {
		return year, year.AddDate(1, 0, 0), nil
	}
	parts := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(parts) == 2 {
		for _, layout := range []string{"2006 1", "1 2006", "January 2006", "Jan 2006"} {
			if month, err := time.Parse(layout, strings.Join(parts, " ")); err == nil {
				return month, month.AddDate(0, 1, 0), nil
			}
		}
	} else if day := metadata.ParseDate(text); !day.IsZero() {
		return day, day.AddDate(0, 0, 1), nil
	}
	return start, end, fmt.Errorf("%q is no date, or its day and month could be swapped; write 2021, 2021-03 or 2021-03-15", text)
}
