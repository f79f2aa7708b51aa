package train

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/labels"
)

//go:embed drills.txt
var drillsFile string

// viewsPerDrill keeps the drills few beside the real reports, whose wording is far more varied.
const viewsPerDrill = 6

// readDrills writes short notes in the plain wording that an analyst types and published reports seldom use.
func readDrills(cat *catalog.Catalog, firstNumber, count int) ([]*view, error) {
	parts := map[string][]string{}
	for part := range strings.SplitSeq(drillsFile, "\n## ") {
		lines := strings.Split(strings.TrimSpace(part), "\n")
		parts[lines[0]] = lines[1:]
	}
	d := driller{parts, rand.New(rand.NewPCG(2, 2)), regexp.MustCompile(`\{\w+\}`)}
	views := make([]*view, count)
	for i := range views {
		var err error
		if views[i], err = newView(d.note(fmt.Sprint("drill ", i)), cat, firstNumber+i, false); err != nil {
			return nil, err
		}
		views[i].drill = true
	}
	return views, nil
}

type driller struct {
	// parts holds the lines of drills.txt under each heading.
	parts  map[string][]string
	random *rand.Rand
	slot   *regexp.Regexp
}

func (d driller) line(part string) string { return d.parts[part][d.random.IntN(len(d.parts[part]))] }

// word picks one of the alternatives that a part divides by "|".
func (d driller) word(part string) string {
	words := strings.Split(strings.Join(d.parts[part], "|"), "|")
	return words[d.random.IntN(len(words))]
}

// fill replaces each slot that names a part with one of its words.
func (d driller) fill(text string) string {
	return d.slot.ReplaceAllStringFunc(text, func(slot string) string { return d.fill(d.word(strings.Trim(slot, "{}"))) })
}

func (d driller) note(id string) labels.Report {
	const mostDetails = 3
	text := d.line("openings")
	for range 1 + d.random.IntN(mostDetails) {
		if detail := d.line("details"); !strings.Contains(text, detail) {
			text += " " + detail
		}
	}
	if d.random.IntN(2) == 0 {
		text += " " + d.line("asides")
	}
	text = strings.ReplaceAll(text, " / ", "\n\n")
	cast := func(part string, slots ...string) labels.Group {
		var names labels.Group
		for _, slot := range slots {
			if !strings.Contains(text, slot) {
				continue
			}
			name := d.fill(d.word(part))
			for strings.Contains(text, name) {
				name = d.fill(d.word(part))
			}
			text, names = strings.ReplaceAll(text, slot, name), append(names, name)
		}
		return names
	}
	groups := func(all ...labels.Group) []labels.Group {
		return slices.DeleteFunc(all, func(g labels.Group) bool { return g == nil })
	}
	shared := cast("coined", "{S}")
	r := labels.Report{
		ID:                 id,
		Actors:             groups(append(cast("actor", "{A}"), cast("other name", "{AA}")...), cast("actor", "{B}"), shared),
		Malware:            groups(cast("malware", "{M}", "{MM}"), cast("malware", "{N}"), cast("malware", "{P}"), shared),
		Campaigns:          groups(cast("campaign", "{C}")),
		Organisations:      groups(cast("organisation", "{V}")),
		ActorsMentioned:    groups(cast("known actor", "{a}")),
		MalwareMentioned:   groups(cast("known malware", "{m}"), cast("known malware", "{n}")),
		Tools:              groups(cast("tool", "{T}")),
		ToolsMentioned:     []labels.Group{},
		CampaignsMentioned: []labels.Group{},
	}
	r.Text = d.fill(text)
	return r
}
