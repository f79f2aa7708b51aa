package indicator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/extract/indicator/stated"
)

func (m *mention) isHash() bool { return m.Kind == scan.Hash }

func (m *mention) isName() bool { return m.Kind == scan.FileName || m.Kind == scan.Path }

func (m *mention) isCertificate() bool {
	w := m.words()
	if w.justBefore.Has("signed|file|sample|ja3|ja3s") || w.justBefore.EndsWith("serial|number") || w.label.Has("signed|file*|sample*|serial|ja3*") {
		return false
	}
	return w.justBefore.Has(certificateCues) || w.label.Count() <= 6 && w.label.Has(certificateCues) ||
		m.in.Heads.InCell(m.Start) && w.after.Count() <= 8 && w.after.Has("certificate|thumbprint")
}

// groupFiles makes one item of each sample, and one of each name or path that belongs to none.
func groupFiles(doc *intel.Document, mentions []*mention) []*item {
	f := files{byValue: map[string]*item{}}
	var loose []*mention
	for _, record := range records(doc, mentions) {
		if slices.ContainsFunc(record, (*mention).isHash) {
			f.addSample(record)
		} else {
			loose = append(loose, record...)
		}
	}
	// A name that stands by itself refers to the sample of that name, if there is just one.
	named := map[string]*item{}
	for _, it := range f.items {
		key := pathKey(it.file.Directory, it.file.Name)
		if _, shared := named[key]; shared {
			it = nil
		}
		named[key] = it
	}
	for _, m := range loose {
		directory, name := stated.SplitPath(m.Value)
		it := cmp.Or(named[pathKey(directory, name)], f.byValue[m.Value])
		if it == nil {
			it = &item{kind: intel.File, value: m.Value, file: &intel.FileDetails{Directory: directory, Name: name}}
			if name == "" {
				it = &item{kind: intel.Directory, value: m.Value}
			}
			f.byValue[m.Value], f.items = it, append(f.items, it)
		}
		it.mentions = append(it.mentions, m)
	}
	f.items = slices.DeleteFunc(f.items, func(it *item) bool { return len(it.mentions) == 0 })
	for _, it := range f.items {
		slices.SortStableFunc(it.mentions, func(a, b *mention) int { return cmp.Compare(a.Start, b.Start) })
	}
	return f.items
}

func pathKey(directory, name string) string { return strings.ToLower(directory + "/" + name) }

type files struct {
	items   []*item
	byValue map[string]*item
}

// addSample adds a record to the sample that shares a hash with it. A hash that contradicts that sample stays by itself.
func (f *files) addSample(record []*mention) {
	var sample *item
	for _, m := range record {
		if m.isHash() && m.HashKind() != intel.Imphash {
			sample = cmp.Or(sample, f.byValue[m.Value])
		}
	}
	if sample == nil {
		sample = &item{kind: intel.File, file: &intel.FileDetails{Hashes: map[intel.HashKind]string{}}}
		f.items = append(f.items, sample)
	}
	for _, m := range record {
		if m.isName() {
			if sample.file.Name == "" {
				sample.file.Directory, sample.file.Name = stated.SplitPath(m.Value)
			}
			sample.mentions = append(sample.mentions, m)
			continue
		}
		other, held := f.byValue[m.Value], sample.file.Hashes[m.HashKind()]
		if held != "" && held != m.Value || other != nil && other != sample && !f.absorb(sample, other) {
			if m.HashKind() != intel.Imphash {
				f.addSample([]*mention{m})
			}
			continue
		}
		sample.file.Hashes[m.HashKind()], sample.mentions = m.Value, append(sample.mentions, m)
		// Many files share an imphash.
		if m.HashKind() != intel.Imphash {
			f.byValue[m.Value] = sample
		}
		if m.isCertificate() {
			sample.kind = intel.Certificate
		}
	}
	for _, kind := range slices.Backward(append(intel.FileHashes(), intel.Authentihash, intel.Imphash)) {
		sample.value = cmp.Or(sample.file.Hashes[kind], sample.value)
	}
}

// absorb moves one sample into another, unless their hashes disagree.
func (f *files) absorb(into, from *item) bool {
	for kind, hash := range from.file.Hashes {
		if held := into.file.Hashes[kind]; held != "" && held != hash {
			return false
		}
	}
	for kind, hash := range from.file.Hashes {
		if into.file.Hashes[kind] = hash; kind != intel.Imphash {
			f.byValue[hash] = into
		}
	}
	if into.file.Name == "" {
		into.file.Directory, into.file.Name = from.file.Directory, from.file.Name
	}
	into.mentions = append(into.mentions, from.mentions...)
	*from = item{file: &intel.FileDetails{}}
	return true
}
