package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/eval"
	"github.com/dossier-cti/dossier/internal/labels"
)

// checkGold refuses a report that would count twice, and warns of labels that would mislead.
func checkGold(gold []labels.Report, judge *eval.Judge) error {
	seen := map[string]bool{}
	for _, r := range gold {
		if seen[r.ID] {
			return fmt.Errorf("two sets of labels have the id %q: merge them, or score them in separate runs", r.ID)
		}
		seen[r.ID] = true
	}
	warnOfUnknownIDs(gold, judge)
	if slices.ContainsFunc(gold, func(r labels.Report) bool { return r.Weak }) {
		warn(os.Stderr, "these labels were matched by rule and miss much, so precision will look lower than it is")
	}
	return nil
}

func warnOfUnknownIDs(reports []labels.Report, judge *eval.Judge) {
	for _, r := range reports {
		if unknown := judge.UnknownIDs(&r); len(unknown) > 0 {
			warn(os.Stderr, "%s: not ids in ATT&CK: %s", r.ID, strings.Join(unknown, ", "))
		}
	}
}

var techniqueID = regexp.MustCompile(`(?i)\bT\d{4}(\.\d{3})?\b`)

// readLabelSet returns the technique ids in a file of any layout, or with FILE#KEY those under one key of a JSON object.
func readLabelSet(name string) ([]string, error) {
	if name == "" {
		return nil, nil
	}
	path, key, _ := strings.Cut(name, "#")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var lists map[string][]string
	if json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &lists) == nil && len(lists) > 1 || key != "" {
		if lists[key] == nil {
			return nil, fmt.Errorf("choose one of its lists with FILE#KEY; its keys are %q", slices.Sorted(maps.Keys(lists)))
		}
		data = []byte(strings.Join(lists[key], " "))
	}
	ids := techniqueID.FindAllString(string(data), -1)
	if len(ids) == 0 {
		return nil, errors.New("it holds no technique id, such as T1059.001")
	}
	return ids, nil
}
