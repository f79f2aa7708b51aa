package dossier

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
)

// threat returns the CVEs to which the options limit an analysis, or nil.
// To know of none is an error, as the result would show no path and look safe.
func (b *Base) threat(ctx context.Context, options ExposureOptions) (t *exposure.Threat, err error) {
	switch {
	case options.Actor != "" && options.Report != "":
		return nil, errors.New("name an actor or a report, not both")
	case options.Actor != "":
		t, err = b.exploitedBy(ctx, options.Actor, true)
	case options.Report != "":
		t, err = b.exploitedIn(ctx, options.Report)
	default:
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if len(t.CVEs) == 0 {
		return nil, fmt.Errorf("no CVE is known from %q, so there is nothing to limit the paths to", t.Name)
	}
	slices.Sort(t.CVEs)
	t.CVEs = slices.Compact(t.CVEs)
	return t, nil
}

func (b *Base) exploitedBy(ctx context.Context, name string, withCampaigns bool) (*exposure.Threat, error) {
	profiles, err := b.Profiles(ctx, name, ProfileOptions{Limit: All})
	if err != nil {
		return nil, err
	}
	t := &exposure.Threat{Name: name}
	if len(profiles) > 0 {
		t.Name = profiles[0].Name
	}
	for _, profile := range profiles {
		for _, facet := range profile.Facets {
			for _, c := range facet.Connections {
				if facet.Family == string(intel.Vulnerability) {
					t.CVEs = append(t.CVEs, c.Name)
				} else if withCampaigns && facet.Verb == intel.AttributedTo && facet.Incoming {
					campaign, err := b.exploitedBy(ctx, c.Name, false)
					if err != nil {
						return nil, err
					}
					t.CVEs = append(t.CVEs, campaign.CVEs...)
				}
			}
		}
	}
	return t, nil
}

func (b *Base) exploitedIn(ctx context.Context, reference string) (*exposure.Threat, error) {
	entry, err := b.Find(ctx, reference)
	if err != nil {
		return nil, err
	}
	report, err := b.Report(ctx, entry.SHA256)
	if err != nil {
		return nil, err
	}
	t := &exposure.Threat{Name: caption.Title(report.Document)}
	for _, entity := range intel.Kept(report.Entities) {
		if entity.Kind == intel.Vulnerability {
			t.CVEs = append(t.CVEs, entity.Name)
		}
	}
	return t, nil
}
