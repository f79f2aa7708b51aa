package attack

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/atomicfile"
	"github.com/dossier-cti/dossier/internal/pddl"
	"github.com/dossier-cti/dossier/internal/vuln/domain"
)

// WritePDDL writes the network as domain.pddl and problem.pddl into a folder, which it makes if need be.
// Beside them, plan.txt holds the paths that [Graph.Goals] returns for that number.
//
// The problem restates the network, not the graph, so that a planner is a check on the search.
func (g *Graph) WritePDDL(folder string, paths int) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	t := newTask(g)
	for name, write := range map[string]func(io.Writer) error{
		"domain.pddl":  t.writeDomain,
		"problem.pddl": t.writeProblem,
		"plan.txt":     func(w io.Writer) error { return t.writePlans(w, paths) },
	} {
		if err := atomicfile.Stream(filepath.Join(folder, name), write); err != nil {
			return err
		}
	}
	return nil
}

// A task is a network in PDDL's terms.
type task struct {
	*Graph
	// hosts name the assets. zones name all places, so an asset that a connection, trust or credential names is also a zone.
	hosts, zones, credentials []string
	taken                     map[string]bool
	actions                   []pddl.Action
	// schemas holds the index of each action.
	schemas map[schema]int
	// objects are in the order of their first use, and declared says which those are.
	objects  []pddl.Term
	declared map[string]bool
	// facts holds the initial state's text.
	facts bytes.Buffer
	// bridged lists the zones into which a foothold on each asset takes a pivot.
	bridged map[place][]place
}

func newTask(g *Graph) *task {
	t := &task{Graph: g, taken: map[string]bool{}, schemas: map[schema]int{}, declared: map[string]bool{}, bridged: map[place][]place{}}
	for at, name := range g.names {
		kind := domain.TypeZone
		if g.isAsset(place(at)) {
			t.hosts, kind = append(t.hosts, t.token(domain.TypeHost, name)), "zone-of"
		}
		t.zones = append(t.zones, t.token(kind, name))
	}
	for _, c := range g.network.Credentials {
		t.credentials = append(t.credentials, t.token(typeCredential, c.Name))
	}
	t.stateNetwork()
	return t
}

// token makes a name that nothing else has, although "Web 1" and "web-1" have the same spelling in PDDL.
func (t *task) token(kind, text string) string {
	token := pddl.Token(kind, text)
	name := token
	for n := 2; t.taken[name]; n++ {
		name = token + "-v" + strconv.Itoa(n)
	}
	t.taken[name] = true
	return name
}

func (t *task) writeProblem(w io.Writer) error {
	// The writer keeps its first error for Flush.
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "(define (problem network)\n(:domain dossier)\n(:objects")
	for _, object := range t.objects {
		fmt.Fprintf(out, "\n  %s - %s", object.Name, object.Type)
	}
	fmt.Fprintf(out, ")\n(:init\n  (= (total-cost) 0)%s)\n(:goal (and\n", t.facts.Bytes())
	someReached := false
	for _, f := range t.goals {
		someReached = someReached || t.open.has(f)
	}
	for i, f := range t.goals {
		// One goal that is out of reach would leave no plan for the others.
		if someReached && !t.open.has(f) {
			fmt.Fprintf(out, "  ; no path: %s\n", t.goal(i))
		} else {
			fmt.Fprintf(out, "  %s\n", t.goal(i))
		}
	}
	fmt.Fprintln(out, "))\n(:metric minimize (total-cost)))")
	return out.Flush()
}

func (t *task) goal(i int) pddl.Expr {
	goal := t.network.Goals[i]
	return holdAtom(holdsOf(goal.Hold), t.host(t.asset(goal.Asset)))
}

// writePlans writes each path as a whole plan. As no step undoes another, all of them in a row solve the problem.
func (t *task) writePlans(w io.Writer, paths int) error {
	out := bufio.NewWriter(w)
	for i, plans := range t.routes(paths) {
		for _, p := range plans {
			fmt.Fprintf(out, "; cost %d: %s\n", p.cost(), t.goal(i))
			for _, step := range p {
				t.writeStep(out, &step)
			}
		}
	}
	return out.Flush()
}

func (t *task) writeStep(out *bufio.Writer, step *planned) {
	asset := step.asset()
	home := t.zonesOf(asset)[0]
	s := schema{move: step.kind.move()}
	arguments := map[string]string{"?h": t.hosts[asset], "?port": portTerm(anyPort).Name}
	from, to, remote := t.traffic(step)
	if remote {
		arguments["?from"], arguments["?to"] = t.zones[from], t.zones[to]
	}
	switch s.move {
	case exposure.Exploit:
		var port int
		if s, port = exploitSchema(t.flaw(step.rule)); port == sameZone {
			home = from
		}
		arguments["?port"] = portTerm(port).Name
	case exposure.UseTrust:
		link := step.link(trusted)
		trust := t.network.Trusts[link.ref]
		s.needs, s.gives = holdsOf(trust.Needs), holdsOf(trust.Gives)
		arguments["?owner"], arguments["?place"] = t.hosts[t.asset(trust.From)], t.zones[link.place]
	case exposure.TakeCredential:
		s.needs = holds(step.link(member).ref)
		arguments["?c"], arguments["?place"] = t.credentials[step.ref], t.zones[step.link(stored).place]
	case exposure.LogIn:
		link := step.link(opened)
		s.gives = holdsOf(t.network.Credentials[link.ref].Gives)
		arguments["?c"], arguments["?place"] = t.credentials[link.ref], t.zones[link.place]
	}
	arguments["?home"] = t.zones[home]
	action := t.action(s)
	fmt.Fprint(out, "(", action.Name)
	for _, parameter := range action.Parameters() {
		fmt.Fprint(out, " ", arguments[parameter.Name])
	}
	fmt.Fprintln(out, ")")
	for _, zone := range t.bridged[asset] {
		if step.holds&holdsOf(domain.Foothold) != 0 && zone != home {
			fmt.Fprintf(out, "(%s %s %s)\n", pivot, t.hosts[asset], t.zones[zone])
		}
	}
}
