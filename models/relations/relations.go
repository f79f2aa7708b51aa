// Package relations embeds the weights for victims and relations. README.md is their card.
package relations

import _ "embed"

//go:embed weights.bin
var weights []byte

// Weights returns the weights file, which the caller must not change.
func Weights() []byte { return weights }
