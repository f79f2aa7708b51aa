package stixobject

import (
	"path"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/jsonstream"
)

// HashName returns a digest's key in STIX's dictionaries.
func HashName(kind intel.HashKind) string {
	if bits, ok := strings.CutPrefix(string(kind), "sha"); ok {
		return "SHA-" + bits
	}
	return strings.ToUpper(string(kind))
}

// addFile adds a file or certificate, and returns its id. STIX has no object for one with neither a hash nor a name.
func (b *Bundle) addFile(c Common, o *intel.Observable) string {
	// The id takes one hash, the first in this order.
	kinds := slices.DeleteFunc([]intel.HashKind{intel.MD5, intel.SHA1, intel.SHA256, intel.SHA512}, func(kind intel.HashKind) bool { return o.File.Hashes[kind] == "" })
	if len(kinds) == 0 && (o.File.Name == "" || o.Kind == intel.Certificate) {
		return ""
	}
	var name, directory string
	if o.Kind != intel.Certificate {
		if name = o.File.Name; o.File.Directory != "" {
			directory = b.AddObservable(intel.Observable{Kind: intel.Directory, Value: o.File.Directory})
		}
		c.Extensions = b.fileExtensions(o.File)
	}
	describe := func(w *jsonstream.Writer, kinds []intel.HashKind) {
		if len(kinds) > 0 {
			w.Open("hashes")
			for _, kind := range kinds {
				w.Text(HashName(kind), o.File.Hashes[kind])
			}
			w.Close()
		}
		w.Text("name", name)
		w.Text("parent_directory_ref", directory)
	}
	c.ID = b.observableID(c.Type, func(w *jsonstream.Writer) {
		if len(c.Extensions) > 0 {
			w.Value("extensions", c.Extensions)
		}
		describe(w, kinds[:min(1, len(kinds))])
	})
	return b.Stream(c, b.standing(o), func(w *jsonstream.Writer) { describe(w, kinds) })
}

// fileExtensions holds the digests that are no hash of the file's bytes.
func (b *Bundle) fileExtensions(file *intel.FileDetails) map[string]any {
	extensions := map[string]any{}
	if hash := file.Hashes[intel.Imphash]; hash != "" {
		peType := strings.TrimPrefix(strings.ToLower(path.Ext(file.Name)), ".")
		if peType != "exe" && peType != "dll" && peType != "sys" {
			peType = "unknown"
		}
		extensions["windows-pebinary-ext"] = map[string]string{"pe_type": peType, "imphash": hash}
	}
	if hash := file.Hashes[intel.Authentihash]; hash != "" {
		const kind = "property-extension"
		id := b.define("authentihash", "Authentihash", "Adds one property to a file: authentihash, its Authenticode digest in hexadecimal.", kind)
		extensions[id] = map[string]string{"extension_type": kind, "authentihash": hash}
	}
	return extensions
}

// define adds the definition of an extension, and returns its id.
func (b *Bundle) define(key, name, schema, kind string, properties ...string) string {
	definition := struct {
		Common
		Name       string   `json:"name"`
		Schema     string   `json:"schema"`
		Version    string   `json:"version"`
		Types      []string `json:"extension_types"`
		Properties []string `json:"extension_properties,omitempty"`
	}{b.Fact("extension-definition", key), name, schema, "1.0.0", []string{kind}, properties}
	definition.Author = b.AddDossier()
	if !b.added[definition.ID] {
		// A definition describes the bundle's form, and is not something that the report contains.
		b.Put(definition)
		b.added[definition.ID] = true
	}
	return definition.ID
}

// AddDossier adds the identity of the program itself, and returns its id.
func (b *Bundle) AddDossier() string {
	o := identity{Common: b.Fact("identity", "dossier"), Name: "Dossier", Class: "system"}
	return b.Add(o.ID, o)
}
