package exposure

import (
	"bufio"
	"encoding/json"
	"io"
	"iter"
	"slices"
	"strings"
)

// An Asset is a host, container image or application, with its verdicts.
type Asset struct {
	Name      string   `json:"name"`
	Addresses []string `json:"addresses,omitempty"`
	Zones     []string `json:"zones"`
	// Reached says that the attacker can compromise it.
	Reached bool `json:"reached"`
	Counts
	// Software counts what the inventories list on it. Unlisted says that they list neither software nor flaws.
	Software  int          `json:"software"`
	Unlisted  bool         `json:"unlisted,omitempty"`
	Unchecked []*Unchecked `json:"unchecked"`
	// Verdicts yields the worst first, and those that clear it last. It is no list, as a large network has hundreds of millions.
	Verdicts iter.Seq[*Verdict] `json:"-"`
}

// Counts are of verdicts.
type Counts struct {
	Affected int `json:"affected"`
	Unknown  int `json:"unknown"`
	// Unlikely counts those of the unknown ones that the version speaks against.
	Unlikely int `json:"unlikely"`
	// KEV counts those of the affected and unknown ones, less the unlikely, whose CVE is known to be exploited.
	KEV int `json:"kev"`
}

// Is reports whether a name or an address is the asset's, in any letter case.
func (a Asset) Is(name string) bool { return has(a.Addresses, name) || has([]string{a.Name}, name) }

func has(list []string, text string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(strings.TrimSpace(item), strings.TrimSpace(text)) })
}

// Narrow keeps in Assets those that are named or, without names, that have a verdict on one of the CVEs.
// With CVEs, it keeps only the verdicts on those, by any of their ids. No count changes.
func (r *Result) Narrow(cves, assets []string) {
	var kept []Asset
	for _, a := range r.Assets {
		if len(assets) > 0 && !slices.ContainsFunc(assets, a.Is) {
			continue
		}
		if len(cves) > 0 {
			var chosen []*Verdict
			for v := range a.Verdicts {
				if has(cves, v.CVE) || slices.ContainsFunc(v.Aliases, func(id string) bool { return has(cves, id) }) {
					chosen = append(chosen, v)
				}
			}
			if chosen == nil && len(assets) == 0 {
				continue
			}
			a.Verdicts = slices.Values(chosen)
		}
		kept = append(kept, a)
	}
	r.Assets = kept
}

// MarshalJSON writes the verdicts as a list.
func (a Asset) MarshalJSON() ([]byte, error) {
	type plain Asset
	a.Unchecked = append([]*Unchecked{}, a.Unchecked...)
	return json.Marshal(struct {
		plain
		Verdicts []*Verdict `json:"verdicts"`
	}{plain(a), slices.AppendSeq([]*Verdict{}, a.Verdicts)})
}

// WriteJSON writes what [json.Marshal] would, and holds only one asset's text in memory at a time.
func (r *Result) WriteJSON(w io.Writer) error {
	rest := *r
	rest.Assets = []Asset{}
	head, err := json.Marshal(rest)
	if err != nil {
		return err
	}
	const end = "]}"
	// Flush returns the error of any write.
	out := bufio.NewWriter(w)
	_, _ = out.Write(head[:len(head)-len(end)])
	for i, a := range r.Assets {
		text, err := a.MarshalJSON()
		if err != nil {
			return err
		}
		if i > 0 {
			_ = out.WriteByte(',')
		}
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	_, _ = out.WriteString(end + "\n")
	return out.Flush()
}
