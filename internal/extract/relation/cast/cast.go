// Package cast lists what a report's relations can join, and where each of those things appears.
package cast

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/wording"
)

// Address is the kind of a member that is an attacker's IP address, domain or URL.
const Address intel.EntityKind = "address"

// A Member is a kept entity, or an address.
type Member struct {
	entity.Found
	// Rank is its place among the Peers of its kind, from 0 for the weightiest. Share is its part of their mentions.
	Rank, Peers int
	Share       float64
	// Titled says that the report's first sentence, which is mostly its title, names it.
	Titled bool
	// Incidental says that it is only ever compared or denied, and Separate that the report tells this actor from another.
	Incidental, Separate bool
	// Carrier is up to 1 for software that the report calls a loader or the like, and down to -1 for what it calls a payload.
	Carrier float64
}

// A Cast is the members of one report.
type Cast struct {
	Doc     *intel.Document
	Outline outline.Outline
	Text    *wording.Text
	Members []*Member

	// appearances holds those of all members in order, and byKind those of each kind of threat.
	appearances []Appearance
	byKind      map[intel.EntityKind][]Appearance
	// leads holds the two weightiest threats of each kind.
	leads    []*Member
	headings []intel.Block
}

// maxPeers bounds the members of one kind, and so the work on a hostile report.
const maxPeers = 500

// New returns the cast. The entities of each kind come the weightiest first. Those that were set aside are no members.
func New(in entity.Input, entities []entity.Found, observables []intel.Observable) *Cast {
	c := &Cast{Doc: in.Doc, Outline: in.Outline}
	var marks []wording.Mark
	peers, mentions := map[intel.EntityKind]int{}, map[intel.EntityKind]int{}
	for _, e := range slices.Concat(entities, addresses(observables)) {
		if e.Kind == intel.Mitigation || !e.Kept() && !e.Kind.IsThreat() {
			continue
		}
		for _, span := range slices.Concat(e.Mentions, e.References) {
			marks = append(marks, wording.Mark{Span: span, Kind: markOf(e.Kind)})
		}
		if e.Kept() && len(e.Mentions) > 0 && peers[e.Kind] < maxPeers {
			c.Members = append(c.Members, &Member{Found: e, Rank: peers[e.Kind]})
			peers[e.Kind]++
			mentions[e.Kind] += len(e.Mentions)
		}
	}
	for _, m := range c.Members {
		m.Peers, m.Share = peers[m.Kind], float64(len(m.Mentions))/float64(mentions[m.Kind])
		m.Titled = intel.Locate(in.Doc.Sentences, m.Mentions[0].Start) == 0
		if m.Kind == intel.Malware || m.Kind == intel.Tool {
			m.Carrier = carrier(in.Doc, m.Found)
		}
		if m.Kind.IsThreat() && m.Kind != intel.Tool && m.Rank < 2 {
			c.leads = append(c.leads, m)
		}
	}
	c.Text = wording.New(in.Doc, marks)
	c.index()
	return c
}

// markOf gives all victims one mark, as a list of them mixes kinds.
func markOf(kind intel.EntityKind) intel.EntityKind {
	if kind.IsVictim() {
		return "victim"
	}
	return kind
}

func addresses(observables []intel.Observable) []entity.Found {
	var found []entity.Found
	for _, o := range observables {
		if o.Indicator && slices.Contains([]intel.ObservableKind{intel.IPv4, intel.IPv6, intel.DomainName, intel.URL}, o.Kind) && len(found) < maxPeers {
			address := entity.Found{Entity: intel.Entity{Finding: o.Finding, Kind: Address, Name: o.Value}}
			for _, e := range o.Evidence {
				address.Mentions = append(address.Mentions, e.Match)
			}
			found = append(found, address)
		}
	}
	return found
}
