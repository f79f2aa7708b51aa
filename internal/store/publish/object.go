// Package publish works out what the feed of published reports must serve when one is published or withdrawn.
//
// Most objects are one report's own: they have versions, and are revoked when the report no longer holds them.
// The rest are shared: a technique, a country or an observable has one id in all reports, and no report may revoke it.
// Each report keeps a copy of those, and a reader is served the earliest copy that they may see.
package publish

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/internal/stixobject"
)

// Standing is the part that a row plays in the feed. The numbers are stored.
type Standing int

// The standings.
const (
	// Superseded is a version that has a later one.
	Superseded Standing = iota
	// Live is the last version of a report's own object.
	Live
	// Revoked is the last version of one that was withdrawn. STIX forbids using its id again.
	Revoked
	// Shared is a report's copy of a shared object.
	Shared
	// Repeated is a live indicator, served again after another report's with the same pattern was revoked.
	Repeated
)

// An Object is a row of the feed.
type Object struct {
	ID string
	// Added is 0 until it is stored. Like Version, it is in milliseconds since 1970.
	Added int64
	// Version is 0 for an object that states no time.
	Version int64
	// Level is the clearance that it needs.
	Level     int
	Standing  Standing
	Blockable bool
	// Pattern is the digest of an indicator's pattern.
	Pattern string
	// lifetime is how long an indicator in a snapshot is to be valid. It is not stored.
	lifetime time.Duration
	// Body is JSON with sorted keys, so that equal content is equal text.
	Body string
}

// Type returns the STIX type.
func (o Object) Type() string { return typeOf(o.ID) }

func typeOf(id string) string {
	kind, _, _ := strings.Cut(id, "--")
	return kind
}

// properties are an object's, as JSON.
type properties map[string]json.RawMessage

func (o Object) properties() (p properties, err error) {
	err = json.Unmarshal([]byte(o.Body), &p)
	return p, err
}

// with returns the object with other properties.
func (o Object) with(p properties) Object {
	body, _ := json.Marshal(p) // Each value was JSON already.
	o.Body, o.Version = string(body), 0
	for _, name := range []string{"created", "modified"} {
		if p[name] != nil {
			o.Version = p.time(name).UnixMilli()
		}
	}
	return o
}

// text returns "" for a property that is missing or no string.
func (p properties) text(name string) (text string) {
	_ = json.Unmarshal(p[name], &text)
	return text
}

func (p properties) time(name string) time.Time {
	t, _ := time.Parse(time.RFC3339, p.text(name)) // We wrote it.
	return t
}

func (p properties) set(name string, value any) {
	p[name], _ = json.Marshal(value) // Nothing that we set can fail to encode.
}

func (p properties) setTime(name string, t time.Time) { p.set(name, stixobject.Timestamp(t)) }

// modify dates a version, which must be later than the one before and cannot precede its creation.
func (p properties) modify(now, before int64) {
	p.setTime("modified", time.UnixMilli(max(now, before+1, p.time("created").UnixMilli())))
}

// names reports whether a reference leads to any of some ids.
func (p properties) names(ids map[string]bool) bool {
	for name, value := range p {
		var list []string
		if strings.HasSuffix(name, "_ref") {
			list = []string{p.text(name)}
		} else if strings.HasSuffix(name, "_refs") {
			_ = json.Unmarshal(value, &list) // We wrote it.
		}
		if slices.ContainsFunc(list, func(id string) bool { return ids[id] }) {
			return true
		}
	}
	return false
}
