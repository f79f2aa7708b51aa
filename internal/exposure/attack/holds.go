package attack

import (
	"iter"
	"math/bits"
	"slices"
	"sync"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/domain"
)

// holds is a set, with a bit for each of holdNames.
type holds uint32

// holdNames has the stronger holds first. A foothold on an asset lets the attacker send traffic from it.
var holdNames = func() []exposure.Hold {
	names := []exposure.Hold{exposure.RunsAsRoot, exposure.RunsCode, exposure.AdminAccount}
	for _, gain := range vuln.Gains() {
		names = append(names, exposure.Hold(gain))
	}
	return append(names, exposure.UserAccount, exposure.Compromise, domain.Foothold)
}()

func holdsOf[Name ~string](names ...Name) (set holds) {
	for _, name := range names {
		if i := slices.Index(holdNames, exposure.Hold(name)); i >= 0 {
			set |= 1 << i
		}
	}
	return set
}

// each yields the members, the strongest first.
func (h holds) each() iter.Seq[holds] {
	return func(yield func(holds) bool) {
		for rest := h; rest != 0 && yield(rest&-rest); {
			rest &= rest - 1
		}
	}
}

// name is that of the strongest member.
func (h holds) name() exposure.Hold { return holdNames[bits.TrailingZeros32(uint32(h))] }

// implied returns the holds with all that comes with them.
func (h holds) implied() holds {
	for one := range h.each() {
		h |= implications()[one]
	}
	return h
}

var implications = sync.OnceValue(func() map[holds]holds {
	table := map[holds]holds{}
	for hold := range holdsOf(holdNames...).each() {
		for before, all := holds(0), hold; all != before; table[hold] = all {
			before = all
			for one := range before.each() {
				all |= one.brings()
			}
		}
	}
	return table
})

// brings returns what comes straight with one hold, so that whoever has root on a database also meets the goal of reading it.
func (h holds) brings() holds {
	switch name := h.name(); name {
	case exposure.RunsAsRoot:
		return holdsOf(holdNames...)
	case exposure.RunsCode:
		return holdsOf(vuln.CodeExecution, vuln.DatabaseQuery, vuln.ServerRequest, vuln.DenialOfService)
	case exposure.AdminAccount:
		return holdsOf(vuln.AuthenticationBypass, vuln.PrivilegeEscalation, vuln.DatabaseQuery)
	case exposure.Hold(vuln.DatabaseQuery):
		return holdsOf(vuln.DataRead, vuln.DataWrite)
	case exposure.Hold(vuln.DataRead), exposure.Hold(vuln.DataWrite):
		return holdsOf(exposure.Compromise)
	default:
		return holdsOf(domain.Gives(&vuln.Operator{Gains: []vuln.Gain{vuln.Gain(name)}})...)
	}
}

// strongest names the holds that do not come with a stronger one.
func (h holds) strongest() []exposure.Hold {
	names := []exposure.Hold{}
	for h != 0 {
		names = append(names, h.name())
		h &^= (h & -h).implied()
	}
	return names
}
