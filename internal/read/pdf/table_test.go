package pdf_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/read/pdf/pdftest"
)

func TestTables(t *testing.T) {
	rows := [][]string{
		{"File", "SHA-256", "Role"},
		{"loader.exe", hashA[:36] + "\n" + hashA[36:], "Starts the\nsecond stage"},
		{"long-name\n.dll", hashB[:36] + "\n" + hashB[36:], ""},
		{"tool.exe", hashC[:36] + "\n" + hashC[36:], "Scans"},
	}
	want := []string{"table-head: File|SHA-256|Role"}
	for _, row := range rows[1:] {
		want = append(want, "table-row: "+strings.Join(row, "|"))
	}
	type style struct{ ruled, byLine, centred, dense bool }
	table := func(s style) drawing {
		return drawing{func(d *pdftest.Document) {
			p, y := d.Page(), 200.0
			for i, row := range rows {
				font, lines := regular, 2.0
				if i == 0 {
					font, lines = bold, 1
				}
				drawRow(p, y, font, row, s.byLine, s.centred && i > 0)
				if y += 12 * lines; !s.dense {
					y += 8
				}
				if s.ruled {
					p.Rule(66, y-13, 480, y-13)
				}
			}
		}, want}
	}
	checkDrawings(t, map[string]drawing{
		"ruled":                     table(style{ruled: true}),
		"ruled, drawn line by line": table(style{ruled: true, byLine: true}),
		"ruled and centred":         table(style{ruled: true, centred: true}),
		"bare":                      table(style{}),
		"bare, drawn line by line":  table(style{byLine: true}),
		"bare and centred":          table(style{centred: true, byLine: true}),
		"dense":                     table(style{dense: true}),
		"dense, drawn line by line": table(style{dense: true, byLine: true}),
		"a row that a page break cuts": {func(d *pdftest.Document) {
			p := d.Page()
			drawRow(p, 560, regular, rows[3], false, false)
			drawRow(p, 600, regular, []string{"loader.exe", hashA[:36], "Starts the"}, false, false)
			p = d.Page()
			drawRow(p, 130, regular, []string{"", hashA[36:], "second stage"}, false, false)
			drawRow(p, 150, regular, rows[3], false, false)
		}, []string{want[3], want[1], want[3]}},
	})
}

func drawRow(p *pdftest.Page, y float64, font pdftest.Font, cells []string, byLine, centred bool) {
	lefts := []float64{72, 150, 390}
	for pass := range 2 {
		for i, cell := range cells {
			lines, top := strings.Split(cell, "\n"), y
			if centred && len(lines) == 1 {
				top += 6
			}
			switch {
			case byLine && pass < len(lines):
				p.Lines(lefts[i], top+12*float64(pass), font, 10, lines[pass])
			case !byLine && pass == 0:
				p.Lines(lefts[i], top, font, 10, lines...)
			}
		}
	}
}
