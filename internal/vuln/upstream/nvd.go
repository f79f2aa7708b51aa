package upstream

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/dossier-cti/dossier/internal/read/fetch"
	"github.com/dossier-cti/dossier/internal/read/limit"
)

// NVD's limits on a request.
const (
	pageSize      = 2000
	longestWindow = 119 * 24 * time.Hour
)

// overlap is fetched twice, as a change can show some time after its date.
const overlap = 2 * time.Hour

const nvdTime = "2006-01-02T15:04:05.000"

// A cursor is how far NVD has been fetched.
type cursor struct {
	// Since is the time up to which all changes are stored. It is zero until all CVEs have been fetched once.
	Since time.Time
	// Until is the end of the window that is being fetched, if any.
	Until time.Time
	// Index is that of the window's next record, and Total how many it last had.
	Index, Total int
	// Asked is the time of the last request, so that the pause also holds between runs.
	Asked time.Time
}

type nvdPage struct {
	TotalResults    *int
	Timestamp       string
	Vulnerabilities []struct{}
	body            []byte
}

// NVD fetches the CVEs that have changed since the last run or, if it is set, since a time. The first run fetches all.
func (c *Client) NVD(ctx context.Context, address string, since time.Time) error {
	var at cursor
	if err := c.progress(ctx, address, &at); err != nil {
		return err
	}
	// A later time than the stored one would leave a gap.
	if !since.IsZero() && (at.Since.IsZero() || since.Before(at.Since)) {
		at = cursor{Since: since, Asked: at.Asked}
	}
	// The time is fixed at the start, so that the run has an end.
	for now := time.Now(); ; {
		if at.Until.IsZero() {
			if at.Until = now; !at.Since.IsZero() && now.Sub(at.Since) > longestWindow {
				at.Until = at.Since.Add(longestWindow)
			}
		}
		page, err := c.nvdPage(ctx, address, &at)
		if err != nil {
			return err
		}
		if _, _, err := c.takeAll(fmt.Sprintf("NVD from record %d", at.Index), bytes.NewReader(page.body)); err != nil {
			return err
		}
		last := at.Until.Equal(now)
		windowDone := at.advance(page)
		if err := c.noteProgress(ctx, address, at); err != nil || last && windowDone {
			return err
		}
		if !windowDone {
			c.Note("NVD: %d of %d records", at.Index, at.Total)
		}
	}
}

// advance moves past a page, and reports whether that ends the window.
func (at *cursor) advance(page *nvdPage) bool {
	total := *page.TotalResults
	// A CVE that changes again leaves the window, and the later ones move up past the index.
	if gone := at.Total - total; gone > 0 && at.Index > 0 {
		at.Index, at.Total = max(0, at.Index-gone), total
		return false
	}
	if at.Index, at.Total = at.Index+len(page.Vulnerabilities), total; at.Index < total {
		return false
	}
	// If our clock is ahead of NVD's, the changes in between are yet to come.
	if theirs, err := time.Parse(nvdTime, page.Timestamp); err == nil && theirs.Before(at.Until) && time.Since(at.Until) < overlap {
		at.Until = theirs
	}
	*at = cursor{Since: at.Until, Asked: at.Asked}
	return true
}

func (c *Client) nvdPage(ctx context.Context, address string, at *cursor) (page *nvdPage, err error) {
	request := fetch.Request{Header: http.Header{"Accept": {"application/json"}}}
	if request.Address, err = at.address(address); err != nil {
		return nil, err
	}
	if c.Key != "" {
		request.Header["apiKey"] = []string{c.Key}
	}
	if err := sleep(ctx, min(c.Pause, c.Pause-time.Since(at.Asked))); err != nil {
		return nil, err
	}
	client := fetch.New(limit.Limits{FileBytes: maxPageBytes, FetchTime: maxPageTime})
	err = c.retry(ctx, "NVD", true, func() error {
		got, err := client.Do(ctx, request)
		if at.Asked = time.Now(); err != nil {
			return err
		}
		page = &nvdPage{body: got.Body}
		switch err := json.Unmarshal(got.Body, page); {
		case err != nil || page.TotalResults == nil:
			return errors.New("the answer is cut short, or is not from NVD's API 2.0")
		case len(page.Vulnerabilities) == 0 && at.Index < *page.TotalResults:
			return errors.New("the answer has none of the records that it counts")
		}
		return nil
	})
	// That is how NVD refuses a key.
	if refusal, ok := errors.AsType[refused](err); ok && refusal == http.StatusNotFound && c.Key != "" {
		err = fmt.Errorf("%w; check that the API key is right and has been activated, or do without it", err)
	}
	return page, err
}

func (at *cursor) address(base string) (string, error) {
	u, err := url.Parse(base)
	if err != nil {
		return "", fetch.ErrNotWeb
	}
	query := u.Query()
	query.Set("resultsPerPage", strconv.Itoa(pageSize))
	query.Set("startIndex", strconv.Itoa(at.Index))
	if !at.Since.IsZero() {
		query.Set("lastModStartDate", at.Since.Add(-overlap).UTC().Format(nvdTime+"Z07:00"))
		query.Set("lastModEndDate", at.Until.UTC().Format(nvdTime+"Z07:00"))
	}
	u.RawQuery = query.Encode()
	return u.String(), nil
}
