package publish

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"io"
	"slices"
	"time"

	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/blocking"
	"github.com/dossier-cti/dossier/internal/stixobject"
)

// Snapshot returns the objects of a report's STIX bundle, each before those that name it.
// The report's time stands for a missing date, so it should be the same whenever the report is published.
func Snapshot(report *intel.Report, level int) ([]Object, error) {
	var written bytes.Buffer
	if err := stix.Write(&written, report); err != nil {
		return nil, err
	}
	var bundle struct{ Objects []properties }
	if err := json.Unmarshal(written.Bytes(), &bundle); err != nil {
		return nil, err
	}
	var policy blocking.Policy
	namer, values := stixobject.Open(io.Discard, report), map[string]*intel.Observable{}
	for i, o := range report.Observables {
		if o.Kept() {
			values[namer.Claim("indicator", 0, o.ID).ID] = &report.Observables[i]
		}
	}
	objects := make([]Object, len(bundle.Objects))
	for i, p := range bundle.Objects {
		o := Object{ID: p.text("id"), Level: level, Standing: Live}
		switch value := values[o.ID]; {
		case isShared(p):
			o.Standing = Shared
			dateByContent(p)
		case value != nil:
			digest := sha256.Sum256(p["pattern"])
			o.Blockable, o.Pattern, o.lifetime = policy.Allows(value), hex.EncodeToString(digest[:12]), lifetime(value.Kind)
			p.rate(stixobject.OpenCTIType(value.Kind), o.Blockable)
		case o.Type() == "indicator":
			p.rate("", false)
		}
		objects[i] = o.with(p)
	}
	return objects, nil
}

// isShared tells the two sorts of object apart. An entity that is the report's own holds its quotation, and a shared one cannot.
func isShared(p properties) bool {
	return p["description"] == nil && !slices.Contains([]string{"report", "note", "relationship", "indicator"}, p.text("type"))
}

// dateByContent gives a shared object a time that follows from its content, within a day of its creation.
// So all copies agree, and none tells that a report above the reader's clearance had the object first.
func dateByContent(p properties) {
	if p["modified"] == nil {
		return
	}
	delete(p, "modified")
	digest := sha256.Sum256([]byte(Object{}.with(p).Body))
	offset := time.Duration(binary.BigEndian.Uint64(digest[:]) % uint64(day))
	p.setTime("modified", p.time("created").Add(offset))
}
