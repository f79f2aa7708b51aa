package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

// Limited is in the arguments of the tools that give lists.
type Limited struct {
	Paged
	Limit int `json:"limit,omitempty" jsonschema:"how many entries each list may have, up to 100"`
}

func (l Limited) limit(usual int) int { return min(cmp.Or(max(l.Limit, 0), usual), 100) }

type searchArguments struct {
	Query    string   `json:"query" jsonschema:"words, \"phrases\", prefixes*, OR and NOT"`
	Entities []string `json:"entities,omitempty" jsonschema:"names, CVEs or indicators that each report must mention"`
	Newest   bool     `json:"newest,omitempty" jsonschema:"order by date, and not by relevance"`
	Limited
}

func (s *server) search(ctx context.Context, w *strings.Builder, in searchArguments) error {
	hits, more, err := s.cleared.Search(ctx, in.Query, dossier.SearchOptions{Filter: dossier.Filter{Entities: in.Entities}, Limit: in.limit(5), Newest: in.Newest})
	if err != nil {
		return err
	}
	for _, hit := range hits {
		if err := summary.WriteHit(w, hit, look()); err != nil {
			return err
		}
	}
	if len(hits) == 0 {
		w.WriteString("No report matches.\n")
	} else if more {
		w.WriteString("More reports match.\n")
	}
	return nil
}

type showArguments struct {
	What string `json:"what" jsonschema:"a report's id, or a name, alias, ATT&CK id, CVE or indicator"`
	Limited
}

func (s *server) show(ctx context.Context, w *strings.Builder, in showArguments) error {
	known, err := s.cleared.Lookup(ctx, strings.TrimSpace(in.What), dossier.ProfileOptions{Limit: in.limit(5)})
	if errors.Is(err, dossier.ErrNoReport) {
		w.WriteString("Nothing is known by that name. Check the spelling, or try search.\n")
		return nil
	} else if err != nil {
		return err
	}
	for _, cve := range known.CVEs {
		err = errors.Join(err, summary.WriteCVE(w, cve, look()))
	}
	for _, profile := range known.Profiles {
		err = errors.Join(err, summary.WriteProfile(w, profile, look()))
	}
	if known.Report != nil {
		err = errors.Join(err, summary.WriteStored(w, known.Entry, known.Report, look()))
	}
	return err
}

type askArguments struct {
	Question string `json:"question" jsonschema:"one question, such as: Which malware does APT29 use?"`
	Limited
}

func (s *server) ask(ctx context.Context, w *strings.Builder, in askArguments) error {
	reply, err := s.cleared.Ask(ctx, in.Question, dossier.AskOptions{Limit: in.limit(10)})
	if err != nil {
		return err
	}
	// The summary would advise a flag of the command.
	more := reply.More
	reply.More = 0
	if err = summary.WriteReply(w, reply, look()); more > 0 {
		fmt.Fprintf(w, "\nAnd %d more.\n", more)
	}
	return err
}

type matchArguments struct {
	Seen  []string `json:"seen,omitempty" jsonschema:"indicators, ATT&CK techniques, tools, malware and CVEs, the earliest first"`
	Notes string   `json:"notes,omitempty" jsonschema:"an account of the incident in prose"`
	Limited
}

func (s *server) match(ctx context.Context, w *strings.Builder, in matchArguments) error {
	incident := dossier.Incident{Items: in.Seen}
	if in.Notes != "" {
		notes, err := s.analyse(ctx, pasted(in.Notes))
		if err != nil {
			return err
		}
		incident.Notes = []*intel.Report{notes}
	} else if len(in.Seen) == 0 {
		return errors.New("give what was seen, or notes")
	}
	match, err := s.cleared.Match(ctx, incident, dossier.MatchOptions{Limit: in.limit(3)})
	if err != nil {
		return err
	}
	return summary.WriteMatch(w, match, look())
}
