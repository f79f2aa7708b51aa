package attack

import (
	"bytes"
	"io"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/pddl"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/domain"
)

// What a network adds to the operators' vocabulary.
const (
	typePort       = "port"
	typeCredential = "credential"
	typeHold       = "hold"

	within      = "within"
	connects    = "connects"
	listens     = "listens"
	bridges     = "bridges"
	trusts      = "trusts"
	storedOn    = "stored-on"
	opens       = "opens"
	knows       = "knows"
	compromised = "compromised"

	pivot = "pivot"
)

func variable(name, kind string) pddl.Term { return pddl.Term{Name: "?" + name, Type: kind} }

// A schema tells actions apart. One CVE has several if its terms differ between assets, as where a verdict is unknown.
type schema struct {
	move    exposure.Move
	cve     string
	unknown bool
	terms
}

// exploitSchema returns a flaw's schema and its port, which is no part of the action.
func exploitSchema(f estate.Flaw) (s schema, port int) {
	s = schema{move: exposure.Exploit, cve: f.CVE, unknown: f.Status == exposure.Unknown, terms: termsOf(f)}
	port, s.port = s.port, min(s.port, anyPort)
	return s, port
}

func (t *task) writeDomain(w io.Writer) error {
	h, zone, other := variable("h", domain.TypeHost), variable("z", domain.TypeZone), variable("to", domain.TypeZone)
	port, c := variable("port", typePort), variable("c", typeCredential)
	needs, gives := variable("needs", typeHold), variable("gives", typeHold)
	d := domain.New()
	d.Types = append(d.Types, typePort, typeCredential, typeHold)
	d.Predicates = append(d.Predicates,
		pddl.Atom(within, h, zone),
		pddl.Atom(connects, zone, other, port),
		pddl.Atom(listens, h, variable("c", domain.TypeCVE), port),
		pddl.Atom(bridges, h, zone),
		pddl.Atom(trusts, zone, h, needs, gives),
		pddl.Atom(storedOn, c, zone, needs),
		pddl.Atom(opens, c, zone, gives),
		pddl.Atom(knows, c),
		pddl.Atom(compromised, h),
	)
	d.Declare(portTerm(anyPort))
	// Whatever gives a foothold on a host lets it send requests.
	needed := pddl.And(holdAtom(holdsOf(vuln.ServerRequest), h), pddl.Atom(bridges, h, zone))
	var text bytes.Buffer
	for _, a := range append(t.actions, pddl.Action{Name: pivot, Precondition: needed, Effect: pddl.Atom(domain.Foothold, zone)}) {
		if err := d.Add(&text, a); err != nil {
			return err
		}
	}
	return d.Write(w, &text)
}

// action returns a schema's action, and adds it to the domain if it is new.
func (t *task) action(s schema) *pddl.Action {
	i, known := t.schemas[s]
	if !known {
		i = len(t.actions)
		t.schemas[s], t.actions = i, append(t.actions, t.newAction(s))
	}
	return &t.actions[i]
}

func (t *task) newAction(s schema) pddl.Action {
	h, home, at := variable("h", domain.TypeHost), variable("home", domain.TypeZone), variable("place", domain.TypeZone)
	c := variable("c", typeCredential)
	a := pddl.Action{Cost: moveCost}
	switch s.move {
	case exposure.Exploit:
		if s.unknown {
			s.cve += " unconfirmed"
		}
		a.Name, a.Cost = t.token(string(s.move), s.cve), int(s.cost)
		a.Precondition = exploitNeeds(s.terms, cveOf(a.Name), h, home)
	case exposure.UseTrust:
		owner := variable("owner", domain.TypeHost)
		a.Name = pddl.Token(string(s.move), string(s.needs.name()+" for "+s.gives.name()))
		a.Precondition = pddl.And(pddl.Atom(within, h, at), pddl.Atom(trusts, at, owner, holdTerm(s.needs), holdTerm(s.gives)), holdAtom(s.needs, owner))
	case exposure.TakeCredential:
		a.Name, a.Effect = pddl.Token(string(s.move), "with "+string(s.needs.name())), pddl.Atom(knows, c)
		a.Precondition = pddl.And(holdAtom(s.needs, h), pddl.Atom(storedOn, c, at, holdTerm(s.needs)), pddl.Atom(within, h, at))
	case exposure.LogIn:
		a.Name = pddl.Token(string(s.move), "for "+string(s.gives.name()))
		a.Precondition = pddl.And(pddl.Atom(within, h, at), pddl.Atom(opens, c, at, holdTerm(s.gives)), pddl.Atom(knows, c), reachNeeds(h, portTerm(anyPort)))
	}
	for hold := range s.gives.implied().each() {
		if hold.name() == domain.Foothold {
			a.Precondition = pddl.And(a.Precondition, pddl.Atom(domain.InZone, h, home))
			a.Effect = pddl.And(a.Effect, pddl.Atom(domain.Foothold, home))
		} else {
			a.Effect = pddl.And(a.Effect, holdAtom(hold, h))
		}
	}
	return a
}

func exploitNeeds(t terms, cve, h, home pddl.Term) pddl.Expr {
	needs := []pddl.Expr{pddl.Atom(domain.Vulnerable, h, cve)}
	if t.remote && t.port == sameZone {
		needs = append(needs, pddl.Atom(domain.InZone, h, home), pddl.Atom(domain.Foothold, home))
	} else if t.remote {
		port := variable("port", typePort)
		needs = append(needs, pddl.Atom(listens, h, cve, port), reachNeeds(h, port))
	}
	if t.needs != 0 {
		needs = append(needs, holdAtom(t.needs, h))
	}
	if t.users {
		needs = append(needs, pddl.Atom(domain.UserActs, h))
	}
	if t.touch {
		needs = append(needs, pddl.Atom(domain.PhysicalAccess, h))
	}
	return pddl.And(needs...)
}

func reachNeeds(h, port pddl.Term) pddl.Expr {
	from, to := variable("from", domain.TypeZone), variable("to", domain.TypeZone)
	return pddl.And(pddl.Atom(domain.Foothold, from), pddl.Atom(connects, from, to, port), pddl.Atom(within, h, to))
}

// holdAtom says that the attacker has one hold on a host.
func holdAtom(hold holds, h pddl.Term) pddl.Expr {
	switch name := hold.name(); name {
	case exposure.UserAccount, exposure.AdminAccount, exposure.RunsCode, exposure.RunsAsRoot:
		return pddl.Atom(string(name), h)
	case exposure.Compromise:
		return pddl.Atom(compromised, h)
	default:
		return pddl.Atom(domain.Gained, h, pddl.Term{Name: string(name), Type: domain.TypeGain})
	}
}

func holdTerm(hold holds) pddl.Term {
	return pddl.Term{Name: pddl.Token(typeHold, string(hold.name())), Type: typeHold}
}

// cveOf returns the constant that says where an exploit's action applies.
func cveOf(action string) pddl.Term {
	id := strings.TrimPrefix(action, string(exposure.Exploit)+"-")
	if !strings.HasPrefix(id, domain.TypeCVE+"-") {
		id = "advisory-" + id
	}
	return pddl.Term{Name: id, Type: domain.TypeCVE}
}
