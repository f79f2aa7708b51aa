// Package encoder embeds the weights of the sentence encoder. README.md is their card.
package encoder

import _ "embed"

//go:embed weights.bin
var weights []byte

// Weights returns the weights file, which the caller must not change.
func Weights() []byte { return weights }
