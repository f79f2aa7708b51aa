// Package assets embeds the workbench's style sheets, scripts and icon.
package assets

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"sync"

	"github.com/dossier-cti/dossier/internal/diagram"
)

//go:embed files
var embedded embed.FS

// Pattern is where [Serve] is mounted.
const Pattern = "GET /static/{version}/{name...}"

type bundle struct {
	files map[string][]byte
	// version is one digest of them all, so that modules can import each other by plain relative names.
	version string
}

var load = sync.OnceValue(func() bundle {
	files := map[string][]byte{"tactics.css": tacticColours()}
	digest := sha256.New()
	digest.Write(files["tactics.css"])
	// Embedded files can always be read.
	_ = fs.WalkDir(embedded, "files", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			data, _ := embedded.ReadFile(name)
			files[name[len("files/"):]] = data
			fmt.Fprintf(digest, "%s\x00%s\x00", name, data)
		}
		return nil
	})
	return bundle{files, fmt.Sprintf("%x", digest.Sum(nil)[:6])}
})

// tacticColours gives the classes t0, t1 and so on the colours of the diagrams.
func tacticColours() (css []byte) {
	const columns = 32
	for colour := range columns {
		css = fmt.Appendf(css, ".t%d { --tactic: %s }\n", colour, diagram.Class{Colour: colour}.Tint(0))
	}
	return css
}

// Has reports whether there is a file of a name, such as "inbox.js".
func Has(name string) bool { return load().files[name] != nil }

// URL returns the path of a file. It changes with every release that changes any of them.
func URL(name string) string { return "/static/" + load().version + "/" + name }

// Serve answers with a file, which a browser may keep for good.
func Serve(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	if r.PathValue("version") != load().version || !Has(name) {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	_, _ = w.Write(load().files[name])
}
