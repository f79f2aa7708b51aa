// Package events reads alerts as they arrive, from JSON Lines or CSV.
package events

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/table"
	"github.com/dossier-cti/dossier/internal/lazy"
	"github.com/dossier-cti/dossier/internal/prose"
)

// maxLine bounds one alert.
const maxLine = 1 << 20

var techniqueID = lazy.Regexp(`(?i)\bT\d{4}(\.\d{3})?\b`)

// hostKeys name the asset that an alert is about, the surest first. On a network sensor's alert, "host" is the sensor.
func hostKeys() []string {
	return []string{
		"destinationip", "destip", "dstip", "destination", "dest", "target",
		"host", "hostname", "asset", "computer", "device", "devicename", "agentname", "hostip", "ip", "ipaddress",
	}
}

// Read yields each event as soon as its line has come. After a line that is none, it yields an error and goes on.
func Read(r io.Reader) iter.Seq2[exposure.Event, error] {
	return func(yield func(exposure.Event, error) bool) {
		text := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxLine)
		take := func(line int, fields map[string]string, err error) bool {
			var events []exposure.Event
			if err == nil {
				events, err = eventsIn(fields)
			}
			if err != nil {
				return yield(exposure.Event{}, fmt.Errorf("line %d: %w", line, err))
			}
			return !slices.ContainsFunc(events, func(e exposure.Event) bool { return !yield(e, nil) })
		}
		if err := read(text, take); err != nil {
			yield(exposure.Event{}, err)
		}
	}
}

// A taker is given each alert's fields, and reports whether it wants more.
type taker func(line int, fields map[string]string, err error) bool

func read(r *bufio.Reader, take taker) error {
	// A stream may be slow, so each look is at what has come so far.
	for size := 1; size <= maxLine; size = r.Buffered() + 1 {
		_, err := r.Peek(size)
		head, _ := r.Peek(r.Buffered())
		start := strings.TrimSpace(string(head))
		if strings.HasPrefix(start, "{") {
			return readLines(r, take)
		} else if strings.HasPrefix(start, "[") {
			return errors.New("a JSON list cannot be followed as it grows: give an object on each line, as jq -c '.[]' does")
		}
		whole := head[:strings.LastIndexAny(string(head), "\r\n")+1]
		if t := table.FindIn(whole, r, func(h table.Header) bool { return h.Has(hostKeys()...) && len(h) > 1 }); t != nil {
			return readRows(t, take)
		}
		if errors.Is(err, io.EOF) && start != "" {
			break
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return errors.New(`expected JSON Lines, or CSV with a column "host" and one for the CVE or technique`)
}

func readLines(r io.Reader, take taker) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLine)
	line := 1
	for ; lines.Scan(); line++ {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		var alert map[string]any
		err := json.Unmarshal(lines.Bytes(), &alert)
		if err != nil {
			err = errors.New("it is not one whole JSON object")
		}
		fields := map[string]string{}
		if flatten("", alert, fields); !take(line, fields, err) {
			return nil
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d has more than %d MB", line, maxLine>>20)
	}
	return lines.Err()
}

// flatten lists a value's texts under their keys, joined as in "destinationip". A list's later entries get numbers.
func flatten(key string, value any, fields map[string]string) {
	const longestKey = 200
	switch value := value.(type) {
	case string:
		fields[key] = value
	case []any:
		for i, item := range value {
			if i == 0 {
				flatten(key, item, fields)
			} else if len(key) < longestKey {
				flatten(key+strconv.Itoa(i), item, fields)
			}
		}
	case map[string]any:
		for name, item := range value {
			if len(key) < longestKey {
				flatten(key+prose.Key(name), item, fields)
			}
		}
	}
}

var errEnough = errors.New("no more events are wanted")

func readRows(t *table.Table, take taker) error {
	err := t.Each(func(row table.Row) error {
		fields := map[string]string{}
		for i, name := range t.Header {
			fields[name] = cmp.Or(fields[name], row.Cell(i))
		}
		if !take(t.Line(), fields, nil) {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

// eventsIn returns an event for each CVE that an alert names in any field, or if there is none, for each technique.
func eventsIn(fields map[string]string) (events []exposure.Event, err error) {
	var host string
	for _, key := range hostKeys() {
		host = cmp.Or(host, strings.TrimSpace(fields[key]))
	}
	if host == "" {
		return nil, errors.New("the alert names no host")
	}
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		// A host may well be called T1000.
		if fields[key] != host {
			text.WriteString(fields[key] + "\n")
		}
	}
	techniques := estate.Distinct(techniqueID().FindAllString(strings.ToUpper(text.String()), -1))
	for _, cve := range listing.CVEs(text.String()) {
		events = append(events, exposure.Event{Host: host, CVE: cve, Technique: cmp.Or(techniques...)})
	}
	if events != nil {
		return events, nil
	}
	for _, technique := range techniques {
		events = append(events, exposure.Event{Host: host, Technique: technique})
	}
	if events == nil {
		return nil, errors.New("the alert names no CVE, and no technique by its id, such as T1190")
	}
	return events, nil
}
