package view

import (
	"fmt"
	"strings"

	"github.com/dossier-cti/dossier/internal/eval"
)

// The plot's measures, in pixels. Each type has a square panel of its own, as a dozen curves in one would hide each other.
const (
	side                    = 200
	left, top, right, below = 56, 48, 20, 48
	header                  = 56
	mostColumns             = 4
)

// Plot draws precision against recall for each type, as SVG. It holds no text from reports or labels.
func Plot(result eval.Result) []byte {
	const cellWidth, cellHeight = left + side + right, top + side + below
	rows := max(1, (len(result.Types)+mostColumns-1)/mostColumns)
	columns := max(2, (len(result.Types)+rows-1)/rows)
	width, height := columns*cellWidth, header+rows*cellHeight
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="11" fill="#52606d">
<title>Precision and recall</title>
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="16" y="26" font-size="16" font-weight="bold" fill="#1f2933">Precision and recall as less confident findings are let in</text>
<text x="16" y="44">The dot is all kept findings, pooled, with 95%% intervals. Dashed lines join equal F1.</text>
`, width, height)
	for i, t := range result.Types {
		fmt.Fprintf(&b, "<g transform=\"translate(%d %d)\">\n", i%columns*cellWidth+left, header+i/columns*cellHeight+top)
		axes(&b)
		panel(&b, t)
		b.WriteString("</g>\n")
	}
	return []byte(b.String() + "</svg>\n")
}

// at returns the place of a recall and a precision in a panel.
func at(recall, precision float64) string {
	return fmt.Sprintf("%.1f,%.1f", recall*side/100, side-precision*side/100)
}

func axes(b *strings.Builder) {
	fmt.Fprintf(b, `<rect width="%d" height="%[1]d" fill="#f8fafc" stroke="#cbd2d9"/>
<text x="%d" y="%d" text-anchor="middle">Recall, %%</text>
<text transform="translate(-34 %[2]d) rotate(-90)" text-anchor="middle">Precision, %%</text>
`, side, side/2, side+32)
	for percent := 0; percent <= 100; percent += 20 {
		fmt.Fprintf(b, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%d</text><text x=\"-7\" y=\"%d\" text-anchor=\"end\">%[3]d</text>\n",
			percent*side/100, side+16, percent, side-percent*side/100+4)
	}
	for f1 := 20.0; f1 < 100; f1 += 20 {
		const steps = 40
		var points []string
		least := 100 * f1 / (200 - f1)
		for step := range steps + 1 {
			recall := least + (100-least)*float64(step)/steps
			points = append(points, at(recall, f1*recall/(2*recall-f1)))
		}
		fmt.Fprintf(b, "<polyline points=%q fill=\"none\" stroke=\"#cbd2d9\" stroke-dasharray=\"3 3\"/>\n", strings.Join(points, " "))
		fmt.Fprintf(b, "<text x=\"%d\" y=\"%.0f\" font-size=\"9\" fill=\"#7b8794\">%.0f</text>\n", side+3, side-least*side/100+3, f1)
	}
}

func panel(b *strings.Builder, t eval.Type) {
	e := t.Pooled
	fmt.Fprintf(b, `<text y="-24" font-size="13" font-weight="bold" fill="#1f2933">%s</text>
<text y="-9">F1 %.1f (%.0f to %.0f), %d labelled</text>
`, t.Name, e.F1, e.Low.F1, e.High.F1, t.Gold)
	var points []string
	for _, p := range t.Curve {
		points = append(points, at(p.Recall, p.Precision))
	}
	fmt.Fprintf(b, `<polyline points=%q fill="none" stroke="#1f6feb" stroke-width="2" stroke-linejoin="round"/>
<path d="M%s L%s M%s L%s" stroke="#c2410c"/>
<circle transform="translate(%s)" r="3.5" fill="#c2410c"/>
`, strings.Join(points, " "), at(e.Low.Recall, e.Precision), at(e.High.Recall, e.Precision),
		at(e.Recall, e.Low.Precision), at(e.Recall, e.High.Precision), at(e.Recall, e.Precision))
}
