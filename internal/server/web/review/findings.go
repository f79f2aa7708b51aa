package review

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
)

// A row is a finding as the list shows it. Its words are defanged.
type row struct {
	*intel.Finding
	// sort is "entity", "observable", "technique", "tactic", "relation", "rule" or "step". It says which edits apply.
	sort string
	// kind gives its colour, and label the words of its badge.
	kind, label string
	name        string
	// verb and object follow the name in a relation.
	verb, object string
	// aside stands after the name in the list, and note only where the row is selected.
	aside, note string
	// tag names it after its sentences, if it rests on whole ones.
	tag string
	// ends holds the ids of the other findings that light up with it.
	ends []string
	// names holds its name and aliases as they are stored, for edits.
	names []string
	// profile is the name under which the knowledge base knows it.
	profile string
}

// named reports whether words of the text stand for it.
func (r row) named() bool { return r.sort == "entity" || r.sort == "observable" }

// state is "open", "aside" or an [intel.ReviewState].
func (r row) state() string {
	if !r.Kept() && r.Review != intel.Rejected {
		return "aside"
	}
	return cmp.Or(string(r.Review), "open")
}

// passages lists its evidence's matches as "START-END".
func (r row) passages() string {
	var list []byte
	for _, e := range r.Evidence {
		list = fmt.Appendf(list, " %d-%d", e.Match.Start, e.Match.End)
	}
	return strings.TrimSpace(string(list))
}

func (r row) start() int {
	if len(r.Evidence) == 0 {
		return 0
	}
	return r.Evidence[0].Match.Start
}

func (r row) namesJSON() string {
	list, _ := json.Marshal(r.names) // Strings always can be.
	return string(list)
}

type group struct {
	title string
	rows  []row
}

// A section is one tab of the list.
type section struct {
	id, title string
	// none stands in an empty section.
	none   string
	groups []group
}

// sections sorts a report's findings. Their order depends on no verdict, so nothing moves under the reviewer's hands.
func sections(report *intel.Report) []section {
	all := []section{
		{"entities", "Entities", "No actor, malware or victim was found.", entities(report)},
		{"techniques", "Techniques", "No technique was found.", techniques(report)},
		{"indicators", "Indicators", "No indicator was found.", observables(report)},
		{"relations", "Relations", "No relation was found.", relations(report)},
		{"steps", "Steps", "The flow has no steps.", steps(report)},
	}
	aside := section{id: "aside", title: "Set aside", none: "Nothing was set aside."}
	for i := range all {
		for j := range all[i].groups {
			g := &all[i].groups[j]
			if all[i].id != "steps" {
				slices.SortStableFunc(g.rows, func(a, b row) int { return a.start() - b.start() })
			}
			g.rows = slices.DeleteFunc(g.rows, func(r row) bool {
				if r.state() == "aside" {
					aside.groups = file(aside.groups, reason(r.Finding), r)
				}
				return r.state() == "aside"
			})
		}
		all[i].groups = slices.DeleteFunc(all[i].groups, func(g group) bool { return len(g.rows) == 0 })
	}
	return append(all, aside)
}

// titled returns empty groups, which sets their order.
func titled(titles ...string) (groups []group) {
	for _, title := range titles {
		groups = append(groups, group{title: title})
	}
	return groups
}

// file puts a row in the group with a title, which it adds if need be.
func file(groups []group, title string, r row) []group {
	i := slices.IndexFunc(groups, func(g group) bool { return g.title == title })
	if i < 0 {
		return append(groups, group{title, []row{r}})
	}
	groups[i].rows = append(groups[i].rows, r)
	return groups
}
