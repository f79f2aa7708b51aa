// Package models holds the weights that stand in for the embedded ones, and keeps them in folders.
package models

import (
	"github.com/dossier-cti/dossier/models/answers"
	"github.com/dossier-cti/dossier/models/entities"
	"github.com/dossier-cti/dossier/models/links"
	"github.com/dossier-cti/dossier/models/order"
	"github.com/dossier-cti/dossier/models/relations"
	"github.com/dossier-cti/dossier/models/sentences"
	"github.com/dossier-cti/dossier/models/succession"
	"github.com/dossier-cti/dossier/models/techniques"
)

// A Name is that of a model which can be trained in Go.
type Name string

// The models.
const (
	Techniques Name = "techniques"
	Entities   Name = "entities"
	Relations  Name = "relations"
	Succession Name = "succession"
	Sentences  Name = "sentences"
	Links      Name = "links"
	Order      Name = "order"
	Answers    Name = "answers"
)

// A Set holds weights files. The embedded ones serve for the models that it lacks, so nil is all of those.
type Set map[Name][]byte

// Weights returns a model's weights file, which the caller must not change, or nil if there is no such model.
func (s Set) Weights(name Name) []byte {
	if weights, ok := s[name]; ok {
		return weights
	}
	switch name {
	case Techniques:
		return techniques.Weights()
	case Entities:
		return entities.Weights()
	case Relations:
		return relations.Weights()
	case Succession:
		return succession.Weights()
	case Sentences:
		return sentences.Weights()
	case Links:
		return links.Weights()
	case Order:
		return order.Weights()
	case Answers:
		return answers.Weights()
	}
	return nil
}
