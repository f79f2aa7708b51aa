package review

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"html"
	"io"

	"github.com/a-h/templ"
)

// runs cuts a list into runs of some dozens of rows. The cuts follow from the ids, so a row that comes or goes changes only its own run.
func runs(rows []row) (all [][]row) {
	const usual = 40
	start := 0
	for i, r := range rows {
		if i == len(rows)-1 || crc32.ChecksumIEEE([]byte(r.ID))%usual == 0 {
			all, start = append(all, rows[start:i+1]), i+1
		}
	}
	return all
}

// run writes rows under a key that follows from their markup. They are left out if the page has that key,
// so an edit costs the browser no more in a long list than in a short one.
func run(title string, rows []row, known map[string]bool) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		var markup bytes.Buffer
		if err := findings(rows).Render(ctx, &markup); err != nil {
			return err
		}
		key := fmt.Sprintf("%.5x", sha256.Sum256(append([]byte(title), markup.Bytes()...)))
		if known[key] {
			markup.Reset()
		}
		_, err := fmt.Fprintf(w, `<div class="run" role="group" aria-label="%s" data-key="%s">%s</div>`, html.EscapeString(title), key, &markup)
		return err
	})
}
