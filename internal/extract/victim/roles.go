package victim

import "github.com/dossier-cti/dossier/intel"

// Role is the part that a candidate plays, and a class of both classifiers.
type Role int

// The roles, and their number.
const (
	Bystander Role = iota
	Victim
	Origin
	Roles = 3
)

// keepFrom is the chance from which a role is believed. It gives the best F1 in cross-validation.
const keepFrom = 0.4

// Plays returns the chance that a candidate plays a role, and whether to believe it, given the chances of its verdict and mentions.
func (c *Candidate) Plays(role Role, verdict []float64, chances [][]float64) (chance float64, believed bool) {
	if role == Victim && c.excused() || role == Origin && c.Kind != intel.Country {
		return min(verdict[role], c.ranked(chances, role)[0]), false
	}
	main := Bystander
	if c.Kind == intel.Country && verdict[Origin] >= max(keepFrom, verdict[Victim]) {
		main = Origin
	} else if verdict[Victim] >= keepFrom {
		main = Victim
	}
	if main == role || main == Bystander {
		return verdict[role], main == role
	}
	// A country can be one actor's home and another's victim. The verdict has room for one role, so a clear mention gives the second.
	const trust = 0.6
	bar := [Roles]float64{Victim: 0.8, Origin: 0.6}
	if best := c.ranked(chances, role)[0]; best >= bar[role] {
		return trust * best, true
	}
	return verdict[role], false
}
