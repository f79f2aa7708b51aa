package inventory

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/dossier-cti/dossier/internal/exposure/inventory/cyclonedx"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/grype"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/spdx"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/trivy"
	"github.com/dossier-cti/dossier/internal/lazy"
	"github.com/dossier-cti/dossier/internal/read/limit"
)

// The limits on a JSON file, which is held whole.
const (
	maxJSONBytes = 512 << 20
	freeItems    = 100_000
	bytesPerItem = 10
)

// A key notes that an object has it, whatever its value.
type key bool

func (k *key) UnmarshalJSON([]byte) error {
	*k = true
	return nil
}

var spdx3 = lazy.Regexp(`spdx\.org/rdf/3`)

func readJSON(r io.Reader, l *listing.Listing) (format string, err error) {
	data, err := limit.ReadAll(r, "the JSON", maxJSONBytes)
	if err != nil {
		return "", err
	}
	// Each item of a list takes hundreds of bytes once it is read, however short it is here.
	if bytes.Count(data, []byte(",")) > freeItems+len(data)/bytesPerItem {
		return "", fmt.Errorf("the JSON has more than the limit of one item in %d bytes", bytesPerItem)
	}
	format, read, err := jsonFormat(data)
	if err == nil {
		err = read(data, l)
	}
	lineAt := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: not valid JSON: %w", lineAt(max(e.Offset-1, 0)), err)
	} else if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		kind, _, _ := strings.Cut(e.Value, " ")
		err = fmt.Errorf("line %d: %s does not allow this %s in %q", lineAt(e.Offset), format, kind, e.Field)
	}
	return format, err
}

func jsonFormat(data []byte) (format string, read func([]byte, *listing.Listing) error, err error) {
	if bytes.TrimSpace(data)[0] == '[' {
		var results []struct{ Target key }
		err := json.Unmarshal(data, &results)
		if _, broken := errors.AsType[*json.SyntaxError](err); broken {
			return "", nil, err
		} else if len(results) > 0 && !results[0].Target {
			return "", nil, errFormat
		}
		return "Trivy", trivy.ReadLegacy, nil
	}
	var has struct {
		BOMFormat, SPDXVersion, Matches, SchemaVersion, ArtifactType, Results, ClusterName key
		Context                                                                            json.RawMessage `json:"@context"`
	}
	if err := json.Unmarshal(data, &has); err != nil {
		return "", nil, err
	}
	switch {
	case bool(has.BOMFormat):
		return "CycloneDX", cyclonedx.ReadJSON, nil
	case bool(has.SPDXVersion):
		return "SPDX", spdx.Read, nil
	case bool(has.Matches):
		return "Grype", grype.Read, nil
	case bool(has.ClusterName):
		return "Trivy", trivy.ReadCluster, nil
	case bool(has.SchemaVersion && (has.ArtifactType || has.Results)):
		return "Trivy", trivy.Read, nil
	case spdx3().Match(has.Context):
		return "SPDX", spdx.ReadGraph, nil
	}
	return "", nil, errFormat
}
