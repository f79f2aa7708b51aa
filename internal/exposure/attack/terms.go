package attack

import (
	"slices"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/domain"
)

const (
	// moveCost is that of a step that needs no exploit. It equals the likeliest exploit's.
	moveCost = 1
	// doubtCost is added for an unknown verdict, and for an assumed gain.
	doubtCost = 1
	// unlikelyCost is added as well where the version speaks against the verdict. It outweighs what KEV and EPSS say.
	unlikelyCost = 5
)

// The ports that no service has.
const (
	// anyPort is reached through any connection.
	anyPort = 0
	// sameZone is reached through none.
	sameZone = -1
)

// terms are what exploiting a flaw needs, gives and costs, on whichever asset.
type terms struct {
	// remote says that it needs reach to the port.
	remote bool
	port   int
	// Nothing gives an attacker touch, which is physical access.
	users, touch bool
	// needs is one hold, or none.
	needs, gives holds
	cost         int32
}

func termsOf(f estate.Flaw) terms {
	t := terms{cost: int32(domain.Cost(f.Operator))}
	t.gives = (holdsOf(domain.Gives(f.Operator)...) | holdsOf(f.Operator.Gains...)).implied()
	for _, predicate := range domain.Needs(f.Operator) {
		switch predicate {
		case domain.Reaches:
			t.remote, t.port = !isDriveBy(f), f.Software.Port
		case domain.Foothold:
			t.remote, t.port = true, sameZone
		case domain.UserActs:
			t.users = true
		case domain.PhysicalAccess:
			t.touch = true
		default:
			t.needs = holdsOf(predicate)
		}
	}
	if f.Status == exposure.Unknown {
		t.cost += doubtCost
	}
	if f.Unlikely {
		t.cost += unlikelyCost
	}
	if f.GainAssumed {
		t.cost += doubtCost
	}
	return t
}

// isDriveBy reports whether the victim fetches the attack, as with a browser or a mail client, so that it needs no way in.
// Software on a port is a server, and so is that with cross-site scripting or request forgery.
func isDriveBy(f estate.Flaw) bool {
	o := f.Operator
	return o.UserAction && o.Privileges == vuln.NoPrivileges && f.Software.Port == 0 && !slices.Contains(o.Gains, vuln.ActAsUser)
}

func allows(c *estate.Connection, port int) bool {
	for _, ports := range c.Ports {
		if ports.First <= port && port <= ports.Last {
			return true
		}
	}
	return port == anyPort || port != sameZone && len(c.Ports) == 0
}
