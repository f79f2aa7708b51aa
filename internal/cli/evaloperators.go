package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/measure"
	"github.com/dossier-cti/dossier/internal/vuln/records"
)

// evalOperators scores the operators that come from the gold CVEs' descriptions alone.
func evalOperators(ctx context.Context, flags evalFlags, inputs []string) error {
	if flags.plot != "" || flags.labelSet != "" || flags.view.Calibration {
		return errors.New("--plot, --label-set and --calibration are for reports, and the gold holds operators")
	}
	gold, descriptions, err := readGoldOperators(flags.gold)
	if err != nil {
		return failure{err}
	}
	skipped, err := readRecords(ctx, inputs, func(items []records.Item) error {
		for _, item := range items {
			if r := item.Record; r != nil {
				if known, wanted := descriptions[r.ID]; wanted {
					descriptions[r.ID] = cmp.Or(known, r.Description)
				}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	var sheets []measure.Sheet
	builder := cveBuilder()
	for _, g := range gold {
		if descriptions[g.ID] == "" {
			return failure{fmt.Errorf("%s has no description: name the file that holds its record", g.ID)}
		}
		found := builder.Build(g.ID, []vuln.Record{{ID: g.ID, Source: vuln.Plain, Description: descriptions[g.ID]}})
		if flags.llm.model != nil {
			flags.llm.model.Revise(ctx, found)
		}
		sheets = append(sheets, measure.Compare(&g, *found))
	}
	if result := measure.Summarise(sheets); flags.format == "json" {
		err = writeJSON(os.Stdout, result)
	} else {
		err = result.WriteTable(os.Stdout, flags.view.Misses || flags.view.ByReport)
	}
	return unlessSkipped(skipped, asFailure(failedWrite("to standard output", err)))
}

// readGoldOperators also returns each one's description by its id, which is empty unless the gold holds it.
func readGoldOperators(paths []string) (all []measure.Gold, descriptions map[string]string, err error) {
	descriptions = map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, cause(err))
		}
		gold, err := measure.ReadGold(data)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, g := range gold {
			if _, twice := descriptions[g.ID]; twice {
				return nil, nil, fmt.Errorf("%s: %s has two gold operators", path, g.ID)
			}
			all, descriptions[g.ID] = append(all, g), g.Description
		}
	}
	return all, descriptions, nil
}
