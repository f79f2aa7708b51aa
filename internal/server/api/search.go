package api

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
)

type searchQuery struct {
	FilterQuery
	Query  string `query:"q" required:"true" maxLength:"1000" doc:"Words, \"phrases\", prefixes*, OR and NOT"`
	Limit  int    `query:"limit" minimum:"1" maximum:"200" default:"10"`
	Newest bool   `query:"newest" doc:"Order by date, and not by relevance"`
}

type hitList struct {
	Hits []intel.Hit `json:"hits"`
	More bool        `json:"more"`
}

type question struct {
	FilterQuery
	Question string `query:"q" required:"true" maxLength:"1000"`
	Limit    int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
	Summary  bool   `query:"summary" doc:"Also have the server's language model sum the evidence up"`
}

type incident struct {
	Items []string `json:"items,omitempty" maxItems:"10000" doc:"Indicators, techniques, tools, malware and CVEs, the earliest first. None is contacted"`
	Notes []string `json:"notes,omitempty" maxItems:"20" doc:"Lists, or notes in prose"`
	Limit int      `json:"limit,omitempty" minimum:"1" maximum:"100" default:"5"`
}

func (a *api) search() {
	add(a, op{route.Reader, "GET /api/search", "search", "The reports that best match some words"},
		func(ctx context.Context, base *dossier.Base, in *searchQuery) (list hitList, _ error) {
			filter, err := in.filter()
			if err == nil {
				list.Hits, list.More, err = base.Search(ctx, in.Query, dossier.SearchOptions{Filter: filter, Limit: in.Limit, Newest: in.Newest})
			}
			list.Hits, err = listed(list.Hits, err)
			return list, err
		})
	add(a, op{route.Reader, "GET /api/ask", "ask", "Answers to a question, with evidence"}, a.ask)
	add(a, op{route.Reader, "POST /api/match", "match", "What would explain an incident. It stores nothing"}, a.match)
}

func (a *api) ask(ctx context.Context, base *dossier.Base, in *question) (intel.Reply, error) {
	filter, err := in.filter()
	if err != nil {
		return intel.Reply{}, err
	}
	options := dossier.AskOptions{Filter: filter, Limit: in.Limit}
	if in.Summary {
		if options.LLM = a.LLM; a.LLM == nil {
			return intel.Reply{}, errors.New("a summary needs a language model; start the server with --llm")
		}
	}
	return base.Ask(ctx, in.Question, options)
}

func (a *api) match(ctx context.Context, base *dossier.Base, in *struct{ Body incident }) (*intel.Match, error) {
	seen := dossier.Incident{Items: in.Body.Items}
	if len(seen.Items)+len(in.Body.Notes) == 0 {
		return nil, errors.New("give what was seen, as items or notes")
	}
	done, err := a.Analyses.Take(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	for i, text := range in.Body.Notes {
		name := fmt.Sprintf("note %d", i+1)
		note, err := a.Extractor.Read(ctx, name, strings.NewReader(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		seen.Notes = append(seen.Notes, note)
	}
	return base.Match(ctx, seen, dossier.MatchOptions{Limit: in.Body.Limit})
}
