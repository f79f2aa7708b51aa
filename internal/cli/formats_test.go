package cli

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

// output returns what a format writes for one result alone.
func (f format[T]) output(result T) content {
	if f.write != nil {
		return f.content(f.header, result)
	}
	merged := f.merge()
	merged.Add(result)
	return merged.Write
}

// BenchmarkFormats is for profiles of the writers, on a report with 2,000 indicators. bench/run times the whole command.
func BenchmarkFormats(b *testing.B) {
	example, err := os.ReadFile("../../examples/report.md")
	if err != nil {
		b.Fatal(err)
	}
	var list strings.Builder
	for i := range 500 {
		sum := sha256.Sum256(fmt.Append(nil, i))
		fmt.Fprintf(&list, "- 198.18.%d[.]%d\n- relay-%x[.]example\n- hxxps://cdn-%x[.]example/fonts/sync.bin\n- %x\n", i/250, i%250+1, sum[:3], sum[3:6], sum)
	}
	text := strings.Replace(string(example), "## References", list.String()+"\n## References", 1)
	extractor := dossier.New(dossier.Options{})
	defer extractor.Close()
	analyse := func() *intel.Report {
		report, err := extractor.Read(b.Context(), "report.md", strings.NewReader(text))
		if err != nil {
			b.Fatal(err)
		}
		return report
	}
	report := analyse()
	b.Run("analysis", func(b *testing.B) {
		for b.Loop() {
			analyse()
		}
	})
	for _, f := range formats(summary.Options{}) {
		b.Run(f.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := f.output(report)(io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
