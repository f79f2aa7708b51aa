package review

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/dossier-cti/dossier/export/attackflow"
	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/intel"
)

// Restated returns the ids of the STIX objects that are new or differ in the later of two states of an analysis.
// It compares what is written, as an object may draw on any number of findings.
func Restated(before, after *intel.Report) ([]string, error) {
	old, err := objects(before)
	if err != nil {
		return nil, err
	}
	now, err := objects(after)
	maps.DeleteFunc(now, func(id string, body []byte) bool { return bytes.Equal(body, old[id]) })
	return slices.Sorted(maps.Keys(now)), err
}

// objects returns all that a report's bundles say under each id. OpenCTI's bundle holds the plain one.
func objects(report *intel.Report) (map[string][]byte, error) {
	var written bytes.Buffer
	err := errors.Join(stix.WriteOpenCTI(&written, report), attackflow.Write(&written, report))
	bodies := map[string][]byte{}
	// Each object starts so, and no string holds a bare quotation mark. Decoding would double the time of an edit.
	for body := range bytes.SplitSeq(written.Bytes(), []byte(`{"type":"`)) {
		_, rest, _ := bytes.Cut(body, []byte(`"id":"`))
		id, _, _ := bytes.Cut(rest, []byte(`"`))
		bodies[string(id)] = append(bodies[string(id)], bytes.TrimRight(body, ",]}\n")...)
	}
	return bodies, err
}

// Modifications returns when the steps after a revision last changed each STIX object, by its id.
func (l Log) Modifications(since int64) map[string]time.Time {
	times := map[string]time.Time{}
	for _, d := range l.Since(since) {
		for _, id := range d.Restated {
			times[id] = d.Time()
		}
	}
	return times
}
