package dossier

import (
	"cmp"
	"context"
	"embed"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/analysis"
	"github.com/dossier-cti/dossier/internal/exposure/attack"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/network"
	"github.com/dossier-cti/dossier/internal/exposure/recognise"
	"github.com/dossier-cti/dossier/internal/exposure/verdict"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/vuln/operator"
)

// A Network is the user's own: its assets, their software, and what may connect to what. Nothing changes it once it is read.
type Network struct{ estate *estate.Network }

// ReadNetwork reads inventories and at most one network file (.yaml), with the inventories which that names.
func ReadNetwork(ctx context.Context, paths ...string) (*Network, error) {
	return readNetwork(ctx, network.Disk{}, paths)
}

// NetworkOf is like [ReadNetwork] for files in memory, by their names. It reads nothing else, whatever the network file says.
func NetworkOf(ctx context.Context, files map[string][]byte) (*Network, error) {
	return readNetwork(ctx, network.Given(files), slices.Sorted(maps.Keys(files)))
}

//go:embed examples/network.yaml examples/network/assets.csv examples/network/scan.nessus examples/network/portal.trivy.json
var exampleNetwork embed.FS

// ExampleNetwork returns the files of a small, made-up company, as [NetworkOf] takes them. Its network file is "network.yaml".
func ExampleNetwork() map[string][]byte {
	files := map[string][]byte{}
	// Embedded files can always be read.
	inventories, _ := fs.Glob(exampleNetwork, "examples/network/*")
	for _, name := range append(inventories, "examples/network.yaml") {
		files[path.Base(name)], _ = exampleNetwork.ReadFile(name)
	}
	return files
}

func readNetwork(ctx context.Context, files network.Files, names []string) (*Network, error) {
	n, err := network.Read(ctx, files, names)
	if err != nil {
		return nil, err
	}
	return &Network{n}, nil
}

// ExposureOptions configures [Base.Exposure].
type ExposureOptions struct {
	// WhatIf holds changes to try, such as "patch CVE-2021-44228 on portal" or "block office to billing".
	WhatIf []string
	// Actor or Report leaves only the CVEs that the stored reports say that an actor, campaign or piece
	// of malware exploits, or that one report is about. The report is named as for [Base.Find].
	Actor, Report string
	// Paths is how many to find for each goal, and defaults to 3. Fixes is how many to rank, and defaults to 10.
	Paths, Fixes int
}

// An Exposure is a result, with what it takes to go on from it.
type Exposure struct {
	exposure.Result
	graph      *attack.Graph
	paths      int
	recogniser func() *recognise.Recogniser
}

// Exposure says which CVEs affect a network, by which paths they lead to the assets that matter, and what to fix first.
// It reasons about the files that were read, contacts no host, and stores nothing.
func (b *Base) Exposure(ctx context.Context, n *Network, options ExposureOptions) (*Exposure, error) {
	threat, err := b.threat(ctx, options)
	if err != nil {
		return nil, err
	}
	judged := n.estate.Clone()
	stock, err := ask(ctx, b, func(v *store.View) (store.CVEStock, error) {
		if err := verdict.Judge(ctx, verdict.Source{Store: v, Builder: operator.Builder{Reader: b.descriptions}}, judged); err != nil {
			return store.CVEStock{}, err
		}
		return v.CVEStock(ctx)
	})
	if err != nil {
		return nil, err
	}
	questions := analysis.Questions{WhatIf: options.WhatIf, Threat: threat, Paths: limit(options.Paths, 3), Fixes: limit(options.Fixes, 10)}
	result, graph, err := analysis.Run(judged, questions)
	if err != nil {
		return nil, err
	}
	result.Time, result.Stock = cmp.Or(b.time, time.Now()).UTC().Truncate(time.Second), exposure.Stock{CVEs: stock.Operators, Newest: stock.Newest}
	return &Exposure{result, graph, questions.Paths, sync.OnceValue(func() *recognise.Recogniser { return recognise.New(graph) })}, nil
}

// WritePDDL writes domain.pddl and problem.pddl, which mean what the analysis does, and its paths as plan.txt.
func (e *Exposure) WritePDDL(folder string) error { return e.graph.WritePDDL(folder, e.paths) }

// Observe takes alerts into account, and brings the result's Recognition up to date. It is not safe for concurrent use.
func (e *Exposure) Observe(events ...exposure.Event) {
	for _, event := range events {
		e.recogniser().Observe(event)
	}
	e.Recognition = new(e.recogniser().Recognition())
}
