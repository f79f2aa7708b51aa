package intel

import (
	"fmt"
	"slices"
	"strings"
)

// A Gap is a part of the original that could not be read.
type Gap struct {
	// Page is 0 when the gap is not on one page.
	Page   int    `json:"page,omitempty"`
	Reason string `json:"reason"`
	// Analysis marks a part that the text has, and the analysis could not use. Another analysis may.
	Analysis bool `json:"analysis,omitempty"`
}

// WithGaps returns a copy of the document with these gaps in its analysis, and no earlier ones.
func (d *Document) WithGaps(reasons ...string) *Document {
	doc := *d
	doc.Unread = slices.DeleteFunc(slices.Clone(d.Unread), func(gap Gap) bool { return gap.Analysis })
	for _, reason := range reasons {
		doc.Unread = append(doc.Unread, Gap{Reason: reason, Analysis: true})
	}
	return &doc
}

// Gaps describes what was not read, with one line for each reason: "pages 1-3, 7: no text".
func (d *Document) Gaps() []string {
	var reasons []string
	pages := map[string][]int{}
	for _, gap := range d.Unread {
		if pages[gap.Reason] == nil {
			reasons = append(reasons, gap.Reason)
		}
		pages[gap.Reason] = append(pages[gap.Reason], gap.Page)
	}
	for i, reason := range reasons {
		switch numbers := pages[reason]; {
		case numbers[0] == 0:
		case len(numbers) == 1:
			reasons[i] = fmt.Sprintf("page %d: %s", numbers[0], reason)
		default:
			reasons[i] = fmt.Sprintf("pages %s: %s", ranges(numbers), reason)
		}
	}
	return reasons
}

func ranges(numbers []int) string {
	var parts []string
	for len(numbers) > 0 {
		n := 1
		for n < len(numbers) && numbers[n] == numbers[0]+n {
			n++
		}
		part := fmt.Sprint(numbers[0])
		if n > 1 {
			part += fmt.Sprint("-", numbers[n-1])
		}
		parts, numbers = append(parts, part), numbers[n:]
	}
	return strings.Join(parts, ", ")
}
