package ui

import (
	"context"
	"io"

	"github.com/a-h/templ"

	"github.com/dossier-cti/dossier/internal/diagram"
)

// Figure draws a diagram, which follows the theme in an element of the class "figure". Package diagram escapes its text.
func Figure(graph *diagram.Graph) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error { return graph.WriteSVG(w) })
}
