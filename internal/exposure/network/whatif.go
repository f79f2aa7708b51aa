package network

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

// A trial is a copy of a judged network, which changes are made to.
type trial struct {
	*estate.Network
	find *directory
	at   map[estate.Place][]*estate.Asset
}

// Change returns a judged network as it would be after some changes, such as "patch CVE-2021-44228 on portal".
// A change that finds nothing to change is an error, lest a slip pass for a fix that does not help.
func Change(n *estate.Network, changes []string) (*estate.Network, error) {
	find := newDirectory(n)
	start := func() trial {
		changed := n.Clone()
		return trial{changed, find, byPlace(changed)}
	}
	t := start()
	for _, text := range changes {
		// An earlier change may have done the work of this one.
		if err := t.apply(text); err != nil && start().apply(text) != nil {
			return nil, fmt.Errorf("what if %.80q: %w", text, err)
		}
	}
	return t.Network, nil
}

func (t trial) apply(text string) error {
	p, err := parsePhrase(text)
	if err != nil {
		return err
	}
	kinds := map[string]struct {
		form     string
		keywords []string
		apply    func(phrase) error
	}{
		"patch":    {"patch CVE-OR-SOFTWARE [in SOFTWARE] [on ASSET]", []string{"in", "on"}, t.patch},
		"block":    {"block PLACE to PLACE [on PORT]", []string{"to", "on"}, t.block},
		"allow":    {"allow PLACE to PLACE [on PORT]", []string{"to", "on"}, t.allow},
		"rotate":   {"rotate CREDENTIAL", nil, t.rotate},
		"distrust": {"distrust ASSET [to PLACE]", []string{"to"}, t.distrust},
		"breach":   {"breach PLACE", nil, t.breach},
	}
	kind, known := kinds[p.verb]
	if !known {
		return errors.New("a change starts with patch, block, allow, rotate, distrust or breach")
	}
	needsTarget := p.verb == "block" || p.verb == "allow"
	if !p.has(kind.keywords) || needsTarget && p.parts["to"] == nil {
		return fmt.Errorf("write it as %q", kind.form)
	}
	return kind.apply(p)
}

func (t trial) places(names []string) (all []estate.Place, err error) {
	for _, name := range names {
		found, err := t.find.places(name)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

func (t trial) patch(p phrase) error {
	assets := t.Assets
	if p.parts["on"] != nil {
		places, err := t.places(p.parts["on"])
		if assets = nil; err != nil {
			return err
		}
		for _, place := range places {
			assets = append(assets, t.at[place]...)
		}
	}
	found := map[string]bool{}
	for _, name := range p.parts[""] {
		found[strings.ToLower(name)] = false
	}
	inside := func(software exposure.Software) bool {
		return p.parts["in"] == nil || slices.ContainsFunc(p.parts["in"], func(name string) bool {
			return strings.EqualFold(name, software.Name) || strings.EqualFold(name, software.ShortName())
		})
	}
	// cured holds what becomes of each verdict that has been met: nil if it stands.
	cured := map[*exposure.Verdict]*exposure.Verdict{}
	cure := func(f estate.Flaw) *exposure.Verdict {
		if _, met := cured[f.Verdict]; !met {
			cured[f.Verdict] = nil
			for _, name := range append([]string{f.CVE, f.Software.Name, f.Software.ShortName()}, f.Aliases...) {
				if _, named := found[strings.ToLower(name)]; named && inside(f.Software) {
					v := *f.Verdict
					v.Status, v.Unlikely, v.Why = exposure.NotAffected, false, "A what-if change patches it."
					found[strings.ToLower(name)], cured[f.Verdict] = true, &v
				}
			}
		}
		return cured[f.Verdict]
	}
	for _, a := range assets {
		var left []estate.Flaw
		var cleared []*exposure.Verdict
		for _, f := range a.Flaws {
			if v := cure(f); v != nil {
				cleared = append(cleared, v)
			} else {
				left = append(left, f)
			}
		}
		if cleared != nil {
			a.Flaws, a.Cleared = left, append(slices.Clip(a.Cleared), cleared)
		}
	}
	for _, name := range p.parts[""] {
		if !found[strings.ToLower(name)] {
			return fmt.Errorf("no flaw there is %q, or is in software of that name", name)
		}
	}
	return nil
}

func (t trial) rotate(p phrase) error {
	for _, name := range p.parts[""] {
		i := slices.IndexFunc(t.Credentials, func(c estate.Credential) bool { return strings.EqualFold(c.Name, name) })
		if i < 0 {
			return fmt.Errorf("no credential is called %q", name)
		}
		t.Credentials = slices.Delete(t.Credentials, i, i+1)
	}
	return nil
}

func (t trial) distrust(p phrase) error {
	from, to, err := t.ends(p)
	if err != nil {
		return err
	}
	changed := false
	for i, trust := range t.Trusts {
		if !slices.ContainsFunc(from, func(source estate.Place) bool { return t.holds(source, estate.Place{Asset: trust.From}) }) {
			continue
		}
		var left []estate.Place
		for _, place := range trust.To {
			rest, hit := t.without(place, to)
			if hit || to == nil {
				changed = true
			}
			if to != nil {
				left = append(left, rest...)
			}
		}
		t.Trusts[i].To = left
	}
	if !changed {
		return errors.New("there is no such trust")
	}
	return nil
}

func (t trial) breach(p phrase) error {
	places, err := t.places(p.parts[""])
	for _, place := range places {
		entry := estate.Entry{Place: place}
		if place.Asset != "" {
			entry.Hold = exposure.RunsCode
		}
		t.Entries = append(t.Entries, entry)
	}
	return err
}
