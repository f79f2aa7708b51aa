// Package network reads a network file, and joins the inventories that it names. docs/network.md has the format.
package network

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

// A builder fills a network from one file's sections.
type builder struct {
	reading
	*estate.Network
	files Files
	roll  roll

	// The rest is set once all assets are known.
	find *directory
	at   map[estate.Place][]*estate.Asset
	// strays are the assets that no zone holds.
	strays []string
}

// Read reads inventories and at most one network file, which it tells by the ending .yaml or .yml.
func Read(ctx context.Context, files Files, names []string) (*estate.Network, error) {
	b := &builder{Network: &estate.Network{}, files: files}
	var sources []source
	var root *yaml.Node
	for _, name := range names {
		if extension := strings.ToLower(filepath.Ext(name)); extension != ".yaml" && extension != ".yml" {
			sources = append(sources, source{file: name})
			continue
		}
		if root != nil {
			return nil, fmt.Errorf("%s and %s are both network files: give one", b.name, name)
		}
		var err error
		b.name = name
		if root, err = readFile(files, name, b.document); err != nil {
			return nil, err
		}
	}
	section := b.fields(root, "name", "inventory", "assets", "zones", "connections", "trust", "credentials", "users", "entry", "goals")
	if sources = slices.Concat(b.sources(section["inventory"]), sources); b.err() != nil {
		return nil, b.err()
	}
	b.declared(section["assets"])
	if err := b.inventories(ctx, sources); err != nil {
		return nil, err
	}
	if len(b.Assets) == 0 {
		return nil, cmp.Or(b.err(), fmt.Errorf(`no asset is listed in %s: name scans, SBOMs or an asset CSV under "inventory"`, few(names)))
	}
	b.Name = cmp.Or(b.word(section["name"]).text, filepath.Base(cmp.Or(b.name, names[0])))

	b.zones(section["zones"])
	b.at = byPlace(b.Network)
	b.connections(section["connections"])
	b.trusts(section["trust"])
	b.credentials(section["credentials"])
	b.users(section["users"])
	b.entries(section["entry"])
	b.goals(section["goals"])
	return b.Network, b.err()
}

func (b *builder) assume(sentence string) { b.Assumptions = append(b.Assumptions, sentence) }

// byPlace returns the assets in each zone, and each asset under its own name.
func byPlace(n *estate.Network) map[estate.Place][]*estate.Asset {
	at := make(map[estate.Place][]*estate.Asset, len(n.Assets)+len(n.Zones))
	for i, a := range n.Assets {
		at[estate.Place{Asset: a.Name}] = n.Assets[i : i+1]
		for _, zone := range a.Zones {
			at[estate.Place{Zone: zone}] = append(at[estate.Place{Zone: zone}], a)
		}
	}
	return at
}

func readFile[T any](files Files, name string, read func(io.Reader) (T, error)) (content T, err error) {
	file, err := files.Open(name)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return content, fmt.Errorf("%s: %w", name, err)
	}
	defer file.Close()
	return read(file)
}
