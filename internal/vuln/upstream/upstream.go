// Package upstream fetches what is new from NVD's API and from the files of KEV, EPSS and OSV.
// It notes its progress in the knowledge base, so a run that is stopped goes on where it was.
package upstream

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/dossier-cti/dossier/internal/read/fetch"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/scratch"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/vuln/records"
)

// Where the services publish.
const (
	NVD  = "https://services.nvd.nist.gov/rest/json/cves/2.0"
	KEV  = "https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json"
	EPSS = "https://epss.empiricalsecurity.com/epss_scores-current.csv.gz"
	// OSV is followed by "/ECOSYSTEM/all.zip".
	OSV = "https://osv-vulnerabilities.storage.googleapis.com"
)

// The limits.
const (
	// Pause keeps within NVD's five requests in 30 seconds, and is what it asks of those with a key too.
	Pause = 6 * time.Second
	// attempts is how often a request is made. The wait doubles each time.
	attempts = 6
	// longestWait is the most that a server can make us wait; past it, the run ends and a later one goes on.
	longestWait = 10 * time.Minute

	maxPageBytes = 500 << 20
	maxFileBytes = 8 << 30
	maxFetchTime = time.Hour
	maxPageTime  = 5 * time.Minute
)

// A Client makes one request at a time.
type Client struct {
	Store *store.Store
	// Take gets each batch, and must have stored it when it returns. It says whether the batch had faults.
	Take func([]records.Item) (faulty bool, err error)
	// Note tells the user of progress.
	Note func(format string, args ...any)
	// Pause is the time between two requests to NVD, and the first wait after a failure.
	Pause time.Duration
	// Key is NVD's, if the user has one.
	Key string
}

// File fetches a published file, unless it is unchanged since it was last imported.
func (c *Client) File(ctx context.Context, name, address string) error {
	var known fetch.Version
	if err := c.progress(ctx, address, &known); err != nil {
		return err
	}
	file, err := scratch.New()
	if err != nil {
		return err
	}
	defer file.Close()
	client := fetch.New(limit.Limits{FileBytes: maxFileBytes, FetchTime: maxFetchTime})
	var page *fetch.Page
	err = c.retry(ctx, name, false, func() (err error) {
		if err = file.Truncate(0); err == nil {
			page, err = client.Do(ctx, fetch.Request{Address: address, Known: known, Into: io.NewOffsetWriter(file, 0)})
		}
		return err
	})
	if err != nil {
		return err
	} else if page.Unchanged {
		c.Note("%s: unchanged", name)
		return nil
	}
	// A file with faults is fetched again next time, as the fault may be in the download.
	listed, faulty, err := c.takeAll(name, file.File)
	if faulty || err != nil {
		return err
	}
	return c.Store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.TrimKEV(ctx, listed); err != nil {
			return err
		}
		return tx.NoteSync(ctx, address, page.Version)
	})
}

// takeAll also returns the days on which any entries of KEV were added, by their CVEs.
func (c *Client) takeAll(name string, r io.Reader) (listed map[string]time.Time, faulty bool, err error) {
	listed = map[string]time.Time{}
	for batch := range records.ReadFrom(name, r) {
		for _, item := range batch {
			if item.KEV != nil {
				listed[item.ID] = item.KEV.Added
			}
		}
		faults, err := c.Take(batch)
		if faulty = faulty || faults; err != nil {
			return nil, faulty, err
		}
	}
	return listed, faulty, nil
}

func (c *Client) progress(ctx context.Context, address string, into any) error {
	return c.Store.Read(ctx, store.Owner(""), func(v *store.View) error { return v.SyncProgress(ctx, address, into) })
}

func (c *Client) noteProgress(ctx context.Context, address string, progress any) error {
	return c.Store.Write(ctx, func(tx *store.Tx) error { return tx.NoteSync(ctx, address, progress) })
}

// refused is a status of HTTP, without the advice that [fetch.StatusError] gives for a report's page.
type refused int

func (r refused) Error() string {
	return fmt.Sprintf("the server answered %d %s", int(r), http.StatusText(int(r)))
}

// retry repeats a request while its failure may pass. NVD says "too many requests" with a 403.
func (c *Client) retry(ctx context.Context, name string, forbiddenPasses bool, request func() error) error {
	for attempt := 1; ; attempt++ {
		err := request()
		if err == nil || ctx.Err() != nil {
			return err
		}
		wait, passes := c.Pause<<(attempt-1), !errors.Is(err, fetch.ErrNotWeb) && !errors.Is(err, fetch.ErrInternal)
		if refusal, ok := errors.AsType[*fetch.StatusError](err); ok {
			wait, passes = max(wait, refusal.RetryAfter), refusal.Passing() || forbiddenPasses && refusal.Code == http.StatusForbidden
			err = refused(refusal.Code)
		} else {
			// Where there is no network at all, that should not take minutes to learn.
			passes = passes && attempt < attempts/2
		}
		if !passes || attempt == attempts || wait > longestWait {
			return err
		}
		c.Note("%s: %v; trying again in %s", name, err, wait.Round(time.Second))
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
