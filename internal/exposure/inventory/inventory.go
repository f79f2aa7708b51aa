// Package inventory reads what scanners, SBOM tools and users' own tables say of assets. docs/inventories.md has the formats.
package inventory

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/assets"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/cyclonedx"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/markup"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/nessus"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/nmap"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/openvas"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/spdx"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/table"
	"github.com/dossier-cti/dossier/internal/lazy"
)

// A File is an inventory that has been read.
type File struct {
	// Format is a name such as "nmap" or "CycloneDX".
	Format string
	Assets []*estate.Asset
	// Subject says that the file describes one image or application, not a host. Its one asset is named for that, or else for the file.
	Subject bool
	// Notes are sentences on what is missing from it.
	Notes []string
}

var errFormat = errors.New("it is no inventory: expected the output of nmap (XML), Nessus, OpenVAS, Trivy or Grype, " +
	"CycloneDX, SPDX, or CSV with columns such as host, product and version")

// Read tells a file's format by its content, gzipped or not. An error starts with the name.
func Read(name string, r io.Reader) (File, error) {
	l := listing.New()
	format, err := read(r, l)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	f := File{format, l.Assets(), l.HasSubject, l.Notes}
	if f.Subject && isNoName(f.Assets[0].Name) {
		base := strings.TrimSuffix(filepath.Base(name), ".gz")
		f.Assets[0].Name = strings.TrimSuffix(base, filepath.Ext(base))
	}
	return f, nil
}

// isNoName tells what tools give for a folder, or when they do not know what they read.
func isNoName(subject string) bool {
	return subject == "" || subject == "unknown" || subject[0] == '.' || subject[0] == '/'
}

var tagValue = lazy.Regexp(`(?m)^SPDXVersion: *SPDX-`)

func read(packed io.Reader, l *listing.Listing) (format string, err error) {
	r, err := open(packed)
	if err != nil {
		return "", err
	}
	head, err := r.Peek(r.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	switch start := bytes.TrimSpace(head); {
	case len(start) == 0:
		return "", errors.New("the file is empty")
	case start[0] == '<':
		return readXML(r, l)
	case start[0] == '{' || start[0] == '[':
		return readJSON(r, l)
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return "", errors.New("it is a workbook or a zip archive; save it as CSV, or unpack it")
	case bytes.HasPrefix(start, []byte("# Nmap ")):
		return "", errors.New("of nmap's outputs only XML is supported; save it with -oX")
	}
	if tagValue().Match(head) {
		return "SPDX", spdx.ReadTags(r, l)
	}
	return readTable(r, l)
}

func readTable(r *bufio.Reader, l *listing.Listing) (format string, err error) {
	switch t := table.Find(r, func(h table.Header) bool { return nessus.Fits(h) || openvas.Fits(h) || assets.Fits(h) }); {
	case t == nil:
		return "", errFormat
	case nessus.Fits(t.Header):
		return "Nessus", nessus.ReadCSV(t, l)
	case openvas.Fits(t.Header):
		return "OpenVAS", openvas.ReadCSV(t, l)
	default:
		return "CSV", assets.Read(t, l)
	}
}

func readXML(r io.Reader, l *listing.Listing) (format string, err error) {
	d, err := markup.Open(r)
	if err != nil {
		return "", err
	}
	switch d.Root.Name.Local {
	case "nmaprun":
		format, err = "nmap", nmap.Read(d, l)
	case "NessusClientData_v2":
		format, err = "Nessus", nessus.ReadXML(d, l)
	case "report", "get_reports_response", "get_results_response":
		// Other programs call their root "report" too.
		if format, err = "OpenVAS", openvas.ReadXML(d, l); err == nil && markup.Attribute(d.Root, "id")+markup.Attribute(d.Root, "status") == "" && len(l.Assets()) == 0 {
			return "", errFormat
		}
	case "bom":
		format, err = "CycloneDX", cyclonedx.ReadXML(d, l)
	case "NessusClientData":
		return "", errors.New("version 1 of the .nessus format is not supported; export version 2")
	case "RDF", "Document":
		return "", spdx.Unsupported("SPDX as RDF or XML")
	default:
		return "", errFormat
	}
	if err == nil {
		err = d.End()
	}
	return format, d.Explain(err)
}
