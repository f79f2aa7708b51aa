package rule

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	yaraModules prose.Cues = "pe|elf|math|hash|dotnet|macho|dex|magic|cuckoo|time|console|string|lnk|vt"
	// maxHelpers bounds the rules that one rule takes along, so that a chain of them cannot square the result's size.
	maxHelpers = 20

	onlyHelps = "a private rule, which is included in those that use it"
)

// selfContained gives each YARA rule the imports and earlier rules that its condition names.
// A report prints those once, but each rule is exported alone.
func selfContained(found []listing) {
	byName, helpers := map[string]int{}, make([][]int, len(found))
	sources := make([]string, len(found))
	for i := range found {
		rule := &found[i]
		if rule.language != intel.YARA || rule.fault != "" {
			continue
		}
		sources[i] = rule.text
		modules, names := conditionNames(rule.text)
		for _, name := range names {
			if j, ok := byName[name]; ok {
				helpers[i] = append(append(helpers[i], helpers[j]...), j)
				slices.Sort(helpers[i])
				helpers[i] = slices.Compact(helpers[i])
			}
		}
		for _, module := range modules {
			if line := `import "` + module + `"`; !strings.Contains(sources[i], line) {
				sources[i] = line + "\n" + sources[i]
			}
		}
		var whole []string
		size := 0
		for _, j := range append(slices.Clone(helpers[i]), i) {
			whole, size = append(whole, sources[j]), size+len(sources[j])
		}
		if len(helpers[i]) > maxHelpers || size > maxRule {
			rule.fault = "it needs too many other rules to stand alone"
			continue
		}
		for _, j := range helpers[i] {
			if header, _, _ := strings.Cut(sources[j], "{"); slices.Contains(strings.Fields(header), "private") {
				found[j].fault = onlyHelps
			}
		}
		rule.text, byName[rule.name] = strings.Join(whole, "\n\n"), i
	}
}

// conditionNames returns the modules that a rule's condition calls, and its other bare words.
func conditionNames(rule string) (modules, names []string) {
	condition := rule[max(0, strings.LastIndex(rule, "condition:")):]
	// Every other piece is the inside of a string.
	for i, code := range strings.Split(condition, `"`) {
		if i%2 == 1 {
			continue
		}
		for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return !prose.IsWordRune(r) && !strings.ContainsRune("_.$#@", r) }) {
			if module, _, dotted := strings.Cut(word, "."); !dotted {
				names = append(names, word)
			} else if prose.Phrase(" " + module + " ").Is(yaraModules) {
				modules = append(modules, module)
			}
		}
	}
	return modules, names
}
