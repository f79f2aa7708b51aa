package network

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// MaxBytes bounds a network file. Long lists of assets belong in an asset CSV.
	MaxBytes = 8 << 20
	// maxWords bounds what aliases multiply out to.
	maxWords = 2_000_000
	// maxFaults is how many mistakes are told at once.
	maxFaults = 10
)

// A word is a value in the file, with its line.
type word struct {
	text string
	line int
}

// A reading is one pass over a network file. It gathers the mistakes, so that the user can mend several at a time.
type reading struct {
	name   string
	faults []error
	words  int
}

func (r *reading) fault(line int, format string, args ...any) {
	if len(r.faults) < maxFaults {
		r.faults = append(r.faults, fmt.Errorf("%s:%d: %s", r.name, line, fmt.Sprintf(format, args...)))
	}
}

func (r *reading) err() error { return errors.Join(r.faults...) }

// document returns the file's one YAML document.
func (r *reading) document(in io.Reader) (*yaml.Node, error) {
	bounded := &io.LimitedReader{R: in, N: MaxBytes + 1}
	decoder := yaml.NewDecoder(bounded)
	var first, second yaml.Node
	err := decoder.Decode(&first)
	if err == nil {
		if err = decoder.Decode(&second); errors.Is(err, io.EOF) {
			err = nil
		}
	} else if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s is empty", r.name)
	}
	switch {
	case bounded.N == 0:
		return nil, fmt.Errorf("%s has more than %d MB: list the assets in a CSV file", r.name, MaxBytes>>20)
	case err != nil:
		return nil, fmt.Errorf("%s: %s", r.name, strings.TrimPrefix(err.Error(), "yaml: "))
	case len(second.Content) > 0 && !isBlank(second.Content[0]):
		return nil, fmt.Errorf("%s:%d: a second document starts here; a network is one", r.name, second.Line)
	}
	return first.Content[0], nil
}

func isBlank(n *yaml.Node) bool { return n == nil || n.Tag == "!!null" }

// follow returns what an alias stands for.
func (r *reading) follow(n *yaml.Node) *yaml.Node {
	if n == nil {
		return nil
	}
	if r.words++; r.words > maxWords {
		if r.words == maxWords+1 {
			r.fault(n.Line, "the file has more than %d values, once its aliases are written out", maxWords)
		}
		return nil
	}
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// items returns a list's entries. One entry may stand without the list around it.
func (r *reading) items(n *yaml.Node) (all []*yaml.Node) {
	if n = r.follow(n); isBlank(n) {
		return nil
	}
	if n.Kind != yaml.SequenceNode {
		return []*yaml.Node{n}
	}
	for _, item := range n.Content {
		if item = r.follow(item); !isBlank(item) {
			all = append(all, item)
		}
	}
	return all
}

// word returns a single value, whose text is empty if there is none.
func (r *reading) word(n *yaml.Node) word {
	if n = r.follow(n); isBlank(n) {
		return word{}
	}
	if n.Kind != yaml.ScalarNode {
		r.fault(n.Line, "one value must stand here, not a list or keys")
	}
	return word{strings.TrimSpace(n.Value), n.Line}
}

// list returns the values of a list, or of a line that has commas between them.
func (r *reading) list(n *yaml.Node) (all []word) {
	for _, item := range r.items(n) {
		w := r.word(item)
		if item.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
			all = append(all, w)
		} else {
			all = append(all, w.split()...)
		}
	}
	return all
}

func (w word) split() (parts []word) {
	for part := range strings.SplitSeq(w.text, ",") {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, word{part, w.line})
		}
	}
	return parts
}

// A pair is a key with its value.
type pair struct {
	key   word
	value *yaml.Node
}

// pairs returns a mapping's entries in their order.
func (r *reading) pairs(n *yaml.Node) (all []pair) {
	if n = r.follow(n); isBlank(n) {
		return nil
	}
	if n.Kind != yaml.MappingNode {
		r.fault(n.Line, `keys with values must stand here, as in "name: value"`)
		return nil
	}
	lines := map[string]int{}
	for entry := range slices.Chunk(n.Content, 2) {
		key := r.word(entry[0])
		if key.text == "" {
			r.fault(entry[0].Line, "the name before the colon is missing")
		} else if line, twice := lines[strings.ToLower(key.text)]; twice {
			r.fault(key.line, "%q is on line %d already", key.text, line)
		} else {
			lines[strings.ToLower(key.text)] = key.line
			all = append(all, pair{key, entry[1]})
		}
	}
	return all
}

// fields returns a mapping's values under the known keys, which may be written in any letter case and in either number.
func (r *reading) fields(n *yaml.Node, known ...string) map[string]*yaml.Node {
	fields := map[string]*yaml.Node{}
	for _, p := range r.pairs(n) {
		i := slices.IndexFunc(known, func(key string) bool { return singular(key) == singular(p.key.text) })
		switch {
		case i < 0:
			r.fault(p.key.line, "%q is no key here: use %s", p.key.text, strings.Join(known, ", "))
		case fields[known[i]] != nil:
			r.fault(p.key.line, "%q is on line %d already", known[i], fields[known[i]].Line)
		default:
			fields[known[i]] = p.value
		}
	}
	return fields
}

// singular is a key's spelling for comparisons.
func singular(key string) string {
	key = strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(key))
	if stem, plural := strings.CutSuffix(key, "ies"); plural {
		return stem + "y"
	}
	return strings.TrimSuffix(strings.TrimSuffix(key, "s"), "se")
}

// required returns the values under a key that an entry cannot do without.
func (r *reading) required(entry *yaml.Node, fields map[string]*yaml.Node, key string) []word {
	words := r.list(fields[key])
	if len(words) == 0 && entry.Kind == yaml.MappingNode {
		r.fault(entry.Line, "this entry has no %q", key)
	}
	return words
}
