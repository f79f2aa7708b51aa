package extract_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
)

func TestEntities(t *testing.T) {
	pipeline := newPipeline()
	filler := strings.Repeat("The weather was mild that week. ", 120)
	for text, want := range map[string][]string{
		"APT28 deployed Agent Tesla. Fancy Bear likes AGENTTESLA, and APT28 ran PsExec.": {"actor APT28=Fancy Bear", "malware Agent Tesla", "tool PsExec"},
		"Lazarus Group and APT38 both struck.":                                           {"actor APT38", "actor Lazarus Group"},
		"We track this group as Copper Wren (aka UNC9204).":                              {"actor Copper Wren=UNC9204"},
		"A new backdoor dubbed Heronet appeared. Heronet is small.":                      {"malware Heronet"},
		"In August, ESET saw Android malware in C that opens Explorer and Chrome.":       nil,
		"Play the video, then ping us at noon.":                                          nil,
		"The Play ransomware came next.":                                                 {"malware Play"},
		"The function named HeronInit starts the malware.":                               nil,
		"It calls emotet-news[.]example.":                                                nil,
		"QakBot returned. QakBot spread. " + filler + "It is similar to Emotet.":         {"malware QakBot"},
	} {
		var got []string
		for _, e := range intel.Kept(pipeline.run(t, text).Entities) {
			name := strings.Join(append([]string{e.Name}, e.Aliases...), "=")
			if e.Kind != intel.System {
				got = append(got, string(e.Kind)+" "+name)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%.90q: got %q, want %q", text, got, want)
		}
	}
}
