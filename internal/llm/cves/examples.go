package cves

import (
	"bufio"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// The products in these files are invented.
//
//go:embed examples.jsonl controls.jsonl
var files embed.FS

func builtIn(name string) []*vuln.Operator {
	file, _ := files.Open(name)
	operators, err := ReadExamples(file)
	if err != nil {
		panic(err) // The tests read each.
	}
	return operators
}

// Controls returns the operators whose descriptions test a model.
func Controls() []*vuln.Operator { return builtIn("controls.jsonl") }

// ReadExamples reads operators in JSON Lines. Of those that say where their values came from, it takes only the ones that a user corrected.
func ReadExamples(r io.Reader) (reviewed []*vuln.Operator, _ error) {
	decoder := json.NewDecoder(bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))))
	for n := 1; ; n++ {
		o := &vuln.Operator{}
		err := decoder.Decode(o)
		switch {
		case errors.Is(err, io.EOF) && len(reviewed) == 0:
			return nil, errors.New("it holds no reviewed operator; dossier cve correct makes them")
		case errors.Is(err, io.EOF):
			return reviewed, nil
		case err != nil:
			return nil, fmt.Errorf("operator %d is not a line of JSON as cve export writes it: %w", n, err)
		case o.Basis != nil && (o.Description == "" || !slices.Contains(slices.Collect(maps.Values(o.Basis)), vuln.Corrected)):
			continue
		case o.Description == "":
			return nil, fmt.Errorf("operator %d has no description", n)
		}
		if err := (&vuln.Correction{Affected: &o.Affected, Access: &o.Access, Privileges: &o.Privileges, Gains: &o.Gains}).Check(); err != nil {
			return nil, fmt.Errorf("operator %d: %w", n, err)
		}
		reviewed = append(reviewed, o)
	}
}

// An example is a reviewed operator, with the words of its description.
type example struct {
	*vuln.Operator
	words map[string]bool
}

func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		words[word] = true
	}
	return words
}

// closest returns the examples that share most of their words with a description, the closest first.
func closest(examples []example, description string) []*vuln.Operator {
	const most = 3
	words, likeness := wordsOf(description), map[*vuln.Operator]float64{}
	var all []*vuln.Operator
	for _, e := range examples {
		shared := 0
		for word := range words {
			if e.words[word] {
				shared++
			}
		}
		all, likeness[e.Operator] = append(all, e.Operator), float64(shared)/float64(len(words)+len(e.words)-shared)
	}
	slices.SortStableFunc(all, func(a, b *vuln.Operator) int { return cmp.Compare(likeness[b], likeness[a]) })
	return all[:min(len(all), most)]
}
