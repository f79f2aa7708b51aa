package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/internal/read"
)

type matchFlags struct {
	queryFlags
	style  styleFlag
	limit  limitFlag
	config configFlag
	files  []string
}

func newMatch() *cobra.Command {
	flags := matchFlags{limit: 5}
	command := &cobra.Command{
		Use:   "match [flags] SEEN...",
		Short: "Rank the threats that would explain what you have seen",
		Long: `Rank the campaigns, actors and malware that would explain what you have seen, from ATT&CK and the
stored reports, with the evidence for and against. Then give the likely next steps, and what to do.

Each argument is an indicator (defanged or not), a technique's id or name, a tool, malware, a CVE,
a sentence, or a file that holds a list or a note in prose; - is standard input. Give techniques in
the order in which they happened, if you know it. A URL is an indicator, and is never fetched.`,
		Example: `  dossier match T1566.001 T1053.005 'Cobalt Strike' AdFind 'cdn[.]meter-portal[.]example'
  dossier match incident.md
  cut -d, -f2 alerts.csv | dossier match --format json -`,
		RunE: func(command *cobra.Command, args []string) error { return flags.run(command.Context(), args) },
	}
	flags.register(command)
	flags.style.register(command)
	command.Flags().VarP(&flags.limit, "limit", "n", `how many entries to show in each ranking, or "all"`)
	command.Flags().StringArrayVar(&flags.files, "file", nil, "read a list or a note from this `file`, whatever its name")
	command.Flags().Var(&flags.config, "config", `read the allow-list and names for notes from this file, or "none"`)
	return command
}

func (f matchFlags) run(ctx context.Context, args []string) error {
	items, notes := f.sort(args)
	if len(items)+len(notes) == 0 {
		return errors.New("give what was seen: indicators, techniques, tools, a file, or - for standard input")
	}
	options, err := (&analysisFlags{ocr: "pages", jobs: 1, catalogue: f.catalogue, config: f.config}).options()
	if err != nil {
		return err
	}
	extractor := dossier.New(options)
	defer extractor.Close()
	return f.with(ctx, false, func(base *dossier.Base) error {
		incident := dossier.Incident{Items: items}
		for _, in := range notes {
			note, err := in.extract(ctx, extractor)
			if err != nil {
				return fmt.Errorf("%s: %w", in.label(), err)
			}
			for _, gap := range note.Document.Gaps() {
				warn(os.Stderr, "%s: not read: %s", in.label(), gap)
			}
			if note.Document.Source.Name = in.label(); in.text != "" {
				note.Document.Source.Name = in.text
			}
			incident.Notes = append(incident.Notes, note)
		}
		match, err := base.Match(ctx, incident, dossier.MatchOptions{Limit: int(f.limit)})
		if err == nil {
			err = printer(f.style, "", summary.WriteMatch)(match)
		}
		if err == nil && len(match.Seen) == 0 {
			return errors.New("nothing that was given can be matched")
		}
		return err
	})
}

// sort tells the entries of a list from the files and sentences, which need the extractor.
func (f matchFlags) sort(args []string) (items []string, notes []*input) {
	const fewestInSentence = 4
	for _, path := range f.files {
		// No path then reads as a URL.
		notes = append(notes, &input{name: filepath.Clean(path)})
	}
	for _, arg := range args {
		// A sample in the working folder may bear the name that was seen, so only documents are opened.
		info, err := os.Stat(arg)
		switch {
		case arg == "-", err == nil && !info.IsDir() && read.Supported(arg):
			notes = append(notes, &input{name: filepath.Clean(arg)})
		case len(strings.Fields(arg)) >= fewestInSentence:
			notes = append(notes, &input{name: "note", text: arg})
		case strings.TrimSpace(arg) != "":
			if err != nil && slices.Contains([]string{".md", ".txt", ".csv", ".log"}, strings.ToLower(filepath.Ext(arg))) && !strings.Contains(arg, "//") {
				warn(os.Stderr, "%s: there is no such file, so it is taken for an indicator", arg)
			}
			items = append(items, arg)
		}
	}
	return items, notes
}
