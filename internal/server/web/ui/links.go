package ui

import (
	"fmt"
	"maps"
	"net/url"

	"github.com/dossier-cti/dossier/intel"
)

// ReportURL returns the path of a report's page.
func ReportURL(id string) string { return "/reports/" + url.PathEscape(id) }

// CitationURL returns the path that opens a stored report at a passage.
func CitationURL(c intel.Citation) string {
	if c.Len() == 0 {
		return ReportURL(c.Report) + "?quote=" + url.QueryEscape(c.Quote)
	}
	return fmt.Sprintf("%s?at=%d-%d", ReportURL(c.Report), c.Start, c.End)
}

// EntityURL returns the path of the profile of a name, an ATT&CK id or a value.
func EntityURL(name string) string { return "/entities/" + url.PathEscape(name) }

// With returns a link to the same page, with one part of its query changed.
func With(query url.Values, key, value string) string {
	changed := url.Values{}
	maps.Copy(changed, query)
	changed.Set(key, value)
	return "?" + changed.Encode()
}
