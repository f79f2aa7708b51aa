package stix

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
)

// A bundle writes each object as it comes, so a long list of indicators is never held twice.
type bundle struct {
	w         *bufio.Writer
	separator string
	err       error
}

func openBundle(w io.Writer, id string) *bundle {
	b := &bundle{w: bufio.NewWriter(w)}
	fmt.Fprintf(b.w, `{"type":"bundle","id":%q,"objects":[`, id)
	return b
}

func (b *bundle) put(object any) {
	data, err := json.Marshal(object)
	// The writer keeps its first error for Flush.
	_, _ = b.w.WriteString(b.separator)
	_, _ = b.w.Write(data)
	b.separator, b.err = ",", cmp.Or(b.err, err)
}

func (b *bundle) close() error {
	fmt.Fprintln(b.w, "]}")
	return cmp.Or(b.err, b.w.Flush())
}
