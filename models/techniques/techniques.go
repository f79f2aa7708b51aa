// Package techniques embeds the weights of the ATT&CK classifier. README.md is their card.
package techniques

import _ "embed"

//go:embed weights.bin
var weights []byte

// Weights returns the weights file, which the caller must not change.
func Weights() []byte { return weights }
