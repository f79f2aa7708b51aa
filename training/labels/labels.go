// Package labels embeds the model-labelled sets, so that the binary and the public sets are enough to rebuild the models.
package labels

import _ "embed"

var (
	//go:embed techniques.jsonl
	techniques string
	//go:embed entities.jsonl
	entities string
)

// Techniques returns the label file of sentences and their techniques.
func Techniques() string { return techniques }

// Entities returns the label file of threats, victims and relations.
func Entities() string { return entities }
