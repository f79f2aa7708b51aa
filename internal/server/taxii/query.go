package taxii

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

const (
	// maxPage is the usual and the greatest number of objects in one answer.
	maxPage = 1000
	// maxMatches bounds the values of one match parameter.
	maxMatches = 1000
)

// A query is what a request's parameters ask for.
type query struct {
	intel.ObjectQuery
	// otherSpec says that it asks only for versions of STIX that we do not write.
	otherSpec bool
}

func parseQuery(raw string) (q query, err error) {
	parameters, err := url.ParseQuery(raw)
	if err != nil {
		return q, refusal{http.StatusBadRequest, "the query cannot be read: " + err.Error()}
	}
	q.Limit = maxPage
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		// Some clients send the parameters that they have no value for.
		switch values := parameters[name]; {
		case len(values) > 1:
			err = fmt.Errorf("is given %d times; separate several values with commas", len(values))
		case values[0] != "":
			err = q.set(name, values[0])
		}
		if err != nil {
			return q, refusal{http.StatusBadRequest, name + " " + err.Error()}
		}
	}
	return q, nil
}

func (q *query) set(name, value string) error {
	switch name {
	case "added_after":
		t, err := parseTime(value)
		q.resumeAfter(t)
		return err
	case "next":
		milliseconds, err := strconv.ParseUint(value, 10, 48)
		if err != nil {
			return fmt.Errorf("is %q, which this server did not give", value)
		}
		q.resumeAfter(time.UnixMilli(int64(milliseconds)))
	case "limit":
		// What is no number gives 0, and one that is too large the greatest.
		n, _ := strconv.Atoi(value)
		if n < 1 {
			return fmt.Errorf("is %q, and must be a number from 1", value)
		}
		q.Limit = min(n, maxPage)
	}
	if strings.HasPrefix(name, "match[") {
		return q.match(name, strings.Split(strings.ReplaceAll(value, ", ", ","), ","))
	}
	return nil
}

// resumeAfter keeps the later time, as clients send next together with their first added_after.
func (q *query) resumeAfter(t time.Time) {
	if t.After(q.AddedAfter) {
		q.AddedAfter = t
	}
}

func (q *query) match(name string, values []string) error {
	if len(values) > maxMatches {
		return fmt.Errorf("has more than %d values", maxMatches)
	}
	switch name {
	case "match[id]":
		q.IDs = values
	case "match[type]":
		q.Types = values
	case "match[spec_version]":
		q.otherSpec = !slices.Contains(values, "2.1")
	case "match[version]":
		return q.matchVersions(values)
	default:
		// To ignore it would hand a sensor what it asked to be spared.
		return errors.New("is not supported; match by id, type, version or spec_version")
	}
	return nil
}

func (q *query) matchVersions(values []string) error {
	for _, value := range values {
		switch value {
		case "all":
			q.Versions.All = true
		case "first":
			q.Versions.First = true
		case "last":
			q.Versions.Last = true
		default:
			t, err := parseTime(value)
			if err != nil {
				return fmt.Errorf("%w, or first, last or all", err)
			}
			q.Versions.At = append(q.Versions.At, t)
		}
	}
	if q.Versions.All && len(values) > 1 {
		return errors.New("cannot have all beside other values")
	}
	return nil
}

func parseTime(text string) (time.Time, error) {
	// An offset's plus sign arrives as a space unless it was escaped.
	t, err := time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+"))
	if err != nil {
		return t, fmt.Errorf("is %q, and must be a time such as 2026-05-03T09:30:00.000Z", text)
	}
	return t, nil
}
