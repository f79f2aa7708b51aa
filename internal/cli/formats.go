package cli

import (
	"bufio"
	"io"
	"maps"

	"github.com/dossier-cti/dossier/export"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/jsonstream"
)

// A format is one value of --format, for results of type T.
type format[T any] struct {
	name string
	// suffix follows the input's stem in the names of output files.
	suffix string
	write  func(io.Writer, T) error

	// header opens each file, and standard output once.
	header string
	// separator stands between two results on standard output.
	separator string
	// alone says that two results in one stream would be no valid document.
	alone bool
	// showsGaps says that the text tells what was not read, so a warning would repeat it.
	showsGaps bool
	// split, if set, stands in for write in a folder. It returns several files by their suffixes.
	split func(T) map[string][]byte
	// others lists how the names of its files may end, besides suffix.
	others []string
	// merge, if set, makes one document of all the results that go to one place.
	merge func() merger[T]
}

// A merger gathers results, in the order of their inputs.
type merger[T any] interface {
	Add(T)
	Write(io.Writer) error
}

// A folderMerger gathers the results for a folder too. It returns its files by their suffixes.
type folderMerger interface {
	Files() (map[string][]byte, error)
}

// formats lists those of a report, the default first.
func formats(look summary.Options) (all []format[*intel.Report]) {
	for _, e := range export.Formats(look) {
		f := format[*intel.Report]{
			name: e.Name, suffix: e.Suffix, write: e.Write, header: e.Header, separator: e.Separator,
			alone: e.Alone, showsGaps: e.ShowsGaps, split: e.Split, others: e.Others,
		}
		if e.Merge != nil {
			f.merge = func() merger[*intel.Report] { return e.Merge() }
		}
		all = append(all, f)
	}
	return all
}

func writeJSON[T any](w io.Writer, result T) error { return jsonstream.Encode(w, result) }

// A content writes itself. A long output goes to its place in pieces, as to hold it costs more than to make it.
type content func(io.Writer) error

func (f format[T]) content(header string, result T) content {
	return func(w io.Writer) error {
		out := bufio.NewWriter(w)
		// The writer keeps its first error for Flush.
		_, _ = out.WriteString(header)
		if err := f.write(out, result); err != nil {
			return err
		}
		return out.Flush()
	}
}

// contents returns a result's files by their suffixes.
func contents[T any](formats []format[T], result T) map[string]content {
	files := map[string]content{}
	for _, f := range formats {
		if f.split != nil {
			maps.Copy(files, ready(f.split(result)))
		} else {
			files[f.suffix] = f.content(f.header, result)
		}
	}
	return files
}

// ready returns the contents of files that are made already.
func ready(files map[string][]byte) map[string]content {
	made := map[string]content{}
	for suffix, data := range files {
		made[suffix] = func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		}
	}
	return made
}
