package api

import (
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/typed"
)

// A marking is a TLP level as people write it, or empty.
type marking intel.TLP

func (m *marking) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	level, err := typed.Marking(string(text))
	*m = marking(level)
	return err
}

func (marking) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Description: "A TLP level: CLEAR, GREEN, AMBER, AMBER+STRICT or RED. What has none counts as AMBER"}
}

// FilterQuery chooses reports. Embed it in an operation's input.
type FilterQuery struct {
	Since      string   `query:"since" doc:"Published in or after 2021, 2021-03 or 2021-03-15"`
	Until      string   `query:"until" doc:"Published in or before such a date"`
	Source     string   `query:"source" doc:"Part of the publisher's or site's name"`
	Markings   []string `query:"tlp,explode" maxItems:"20" doc:"Any of these markings, or none"`
	Entities   []string `query:"entity,explode" maxItems:"20" doc:"All of these names, aliases, CVEs or indicators"`
	Techniques []string `query:"technique,explode" maxItems:"20" doc:"All of these ATT&CK ids or names"`
}

// A StagedQuery also chooses by how far a report has come.
type StagedQuery struct {
	FilterQuery
	Stage intel.Stage `query:"stage" enum:"unreviewed,reviewed,published" doc:"Only the reports at this stage"`
}

func (q StagedQuery) filter() (dossier.Filter, error) {
	filter, err := q.FilterQuery.filter()
	filter.Stage = q.Stage
	return filter, err
}

// checkQuery refuses the filters that huma would pass over, and so widen an export.
func checkQuery(raw string) error {
	query, err := url.ParseQuery(raw)
	if err != nil {
		return fmt.Errorf("the query cannot be read (%w); percent-encode its values", err)
	} else if slices.Contains(query["tlp"], "") {
		return errors.New("tlp is empty; name a level, or leave it out to get all that you are cleared for")
	}
	return nil
}

func (q FilterQuery) filter() (dossier.Filter, error) { return typed.Filter(q).Parse("") }
