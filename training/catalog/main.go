// Command catalog writes the embedded catalogue. Run it from the repository's root:
//
//	go run ./training/catalog -data DIR
//
// docs/catalogue.md says what DIR holds.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dossier-cti/dossier/internal/catalog/derive"
)

func main() {
	data := flag.String("data", "", "folder with attack/, dictionaries/ and corpus/")
	out := flag.String("out", "internal/catalog/data", "folder to write the tables to")
	flag.Parse()
	if err := run(*data, *out); err != nil {
		fmt.Fprintln(os.Stderr, "catalog:", err)
		os.Exit(1)
	}
}

func run(data, out string) error {
	tables, err := derive.Tables(derive.Sources{
		Attack:       os.DirFS(filepath.Join(data, "attack")),
		Galaxy:       os.DirFS(filepath.Join(data, "dictionaries", "galaxy")),
		Warninglists: os.DirFS(filepath.Join(data, "dictionaries", "warninglists")),
	})
	if err != nil {
		return err
	}
	words, terms, err := wordTables(filepath.Join(data, "corpus", "reports.jsonl.gz"))
	if err != nil {
		return err
	}
	for name, table := range map[string]string{
		"attack.tsv": tables.Attack, "names.tsv": tables.Names, "countries.tsv": tables.Countries,
		"publishers.tsv": tables.Publishers, "known.tsv": tables.Known, "words.txt": words, "terms.tsv": terms,
	} {
		if err := os.WriteFile(filepath.Join(out, name), []byte(table), 0o644); err != nil {
			return err
		}
	}
	return nil
}
