package network

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory"
	"github.com/dossier-cti/dossier/internal/parallel"
)

// A source is an inventory, with what the network file says of it.
type source struct {
	file string
	// on names the assets that run what the file lists, in place of the file's own.
	on   []word
	zone string
}

func (b *builder) sources(n *yaml.Node) (all []source) {
	for _, entry := range b.items(n) {
		f := map[string]*yaml.Node{"file": entry}
		if entry.Kind == yaml.MappingNode {
			f = b.fields(entry, "file", "on", "zone")
		}
		s := source{on: b.list(f["on"]), zone: b.word(f["zone"]).text}
		for _, pattern := range b.required(entry, f, "file") {
			found, err := b.files.Find(b.name, pattern.text)
			if err != nil {
				b.fault(pattern.line, "%q: %v", pattern.text, err)
			} else if len(found) == 0 {
				b.fault(pattern.line, "there is no file %q", pattern.text)
			}
			for _, s.file = range found {
				all = append(all, s)
			}
		}
	}
	return all
}

// inventories reads the files on all cores, and joins their assets in the order of the files.
func (b *builder) inventories(ctx context.Context, sources []source) error {
	// A file that is named twice, as by a pattern and then with more to say, counts as its later entry says.
	var distinct []source
	for _, s := range sources {
		i := slices.IndexFunc(distinct, func(other source) bool { return other.file == s.file })
		switch plain := s.on == nil && s.zone == ""; {
		case i >= 0 && plain:
		case i >= 0 && distinct[i].on == nil && distinct[i].zone == "":
			distinct[i] = s
		default:
			distinct = append(distinct, s)
		}
	}
	type outcome struct {
		inventory.File
		err error
	}
	files := parallel.Map(distinct, func(s source) (o outcome) {
		o.File, o.err = readFile(b.files, s.file, func(r io.Reader) (inventory.File, error) { return inventory.Read(s.file, stoppable{ctx, r}) })
		return o
	})
	var faults []error
	for _, file := range files {
		faults = append(faults, file.err)
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	for i, s := range distinct {
		b.Inventories = append(b.Inventories, tally(s.file, files[i].File))
		for _, note := range files[i].Notes {
			b.assume(filepath.Base(s.file) + ": " + note)
		}
		for _, a := range files[i].Assets {
			if s.zone != "" && len(a.Zones) == 0 {
				a.Zones = []string{s.zone}
			}
		}
		if s.on == nil {
			b.roll.add(files[i].Assets)
		}
	}
	var assumed []string
	b.Assets, assumed = b.roll.finish()
	b.Assumptions = append(b.Assumptions, assumed...)
	b.find = newDirectory(b.Network)
	for i, s := range distinct {
		if s.on != nil {
			b.attach(s, files[i].File)
		}
	}
	return nil
}

// attach gives what a file lists to the assets that run it.
func (b *builder) attach(s source, file inventory.File) {
	if len(file.Assets) > 1 {
		b.fault(s.on[0].line, `%s lists %d assets, and "on" takes a file about one`, s.file, len(file.Assets))
		return
	}
	for _, w := range s.on {
		hosts, err := b.find.assets(w.text)
		if err != nil || len(hosts) == 0 {
			b.fault(w.line, "%v", cmp.Or(err, fmt.Errorf(`no inventory lists %q: mend the name, or add it under "assets"`, w.text)))
		}
		for _, host := range hosts {
			for _, a := range file.Assets {
				host.Absorb(&estate.Asset{Zones: a.Zones, Software: a.Software, Platforms: a.Platforms, Findings: a.Findings})
			}
		}
	}
}

// declared adds the assets that the network file itself lists, each with its other names.
func (b *builder) declared(n *yaml.Node) {
	var assets []*estate.Asset
	for _, entry := range b.items(n) {
		if entry.Kind != yaml.MappingNode {
			for _, w := range b.list(entry) {
				assets = append(assets, &estate.Asset{Name: w.text})
			}
			continue
		}
		for _, p := range b.pairs(entry) {
			f := map[string]*yaml.Node{"addresses": p.value}
			if value := b.follow(p.value); value != nil && value.Kind == yaml.MappingNode {
				f = b.fields(value, "addresses", "platforms", "settings")
			}
			assets = append(assets, &estate.Asset{
				Name: p.key.text, Addresses: texts(b.list(f["addresses"])), Platforms: texts(b.list(f["platforms"])), Settings: b.settings(f["settings"]),
			})
		}
	}
	b.roll.add(assets)
}

func (b *builder) settings(n *yaml.Node) map[string]bool {
	settings := map[string]bool{}
	for _, p := range b.pairs(n) {
		switch strings.ToLower(b.word(p.value).text) {
		case "on", "true", "yes":
			settings[p.key.text] = true
		case "off", "false", "no":
			settings[p.key.text] = false
		default:
			b.fault(p.key.line, "say whether %q is on or off", p.key.text)
		}
	}
	return settings
}

func texts(words []word) (all []string) {
	for _, w := range words {
		all = append(all, w.text)
	}
	return all
}

func tally(name string, file inventory.File) exposure.Inventory {
	counts := exposure.Inventory{File: name, Format: file.Format, Assets: len(file.Assets)}
	for _, a := range file.Assets {
		counts.Software += len(a.Software)
		counts.Findings += len(a.Findings)
	}
	return counts
}

// A stoppable reader ends with its context, as a scan can have gigabytes.
type stoppable struct {
	ctx context.Context
	io.Reader
}

func (s stoppable) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.Reader.Read(p)
}
