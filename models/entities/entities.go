// Package entities embeds the weights of the name tagger, coreference and relevance. README.md is their card.
package entities

import _ "embed"

//go:embed weights.bin
var weights []byte

// Weights returns the weights file, which the caller must not change.
func Weights() []byte { return weights }
