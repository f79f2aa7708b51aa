package cli

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier/internal/vuln/importer"
	"github.com/dossier-cti/dossier/internal/vuln/records"
	"github.com/dossier-cti/dossier/internal/vuln/upstream"
)

type syncFlags struct {
	importFlags
	only, ecosystems           []string
	nvd, kev, epss, osv, since string
	pause                      time.Duration
}

func newCVESync() *cobra.Command {
	var flags syncFlags
	command := &cobra.Command{
		Use:   "sync [flags]",
		Short: "Fetch what is new from NVD, KEV, EPSS and OSV",
		Long: `Fetch what is new from NVD's API, CISA's KEV, FIRST's EPSS and, for the ecosystems
that you name, OSV. A run that is stopped goes on where it was.

The first run fetches all of NVD, 2,000 CVEs a request with 6 seconds between,
unless --since is given. $NVD_API_KEY, if set, is sent to NVD.

This product uses data from the NVD API but is not endorsed or certified by the NVD.`,
		Example: `  dossier cve sync
  dossier cve sync --since 2025-01-01 --osv Go,PyPI,Debian
  dossier cve sync --only kev,epss`,
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error { return flags.sync(command.Context()) },
	}
	flags.register(command)
	set := command.Flags()
	set.StringSliceVar(&flags.only, "only", nil, "fetch only these `services`: nvd, kev, epss, osv")
	set.StringSliceVar(&flags.ecosystems, "osv", nil, "fetch these `ecosystems` from OSV, spelled as it spells them: Go, PyPI, npm, Debian")
	set.StringVar(&flags.since, "since", "", "fetch the CVEs that NVD has changed from this `date` on, such as 2025-01-31")
	set.StringVar(&flags.nvd, "nvd-url", upstream.NVD, "the `URL` of NVD's API or a mirror")
	set.StringVar(&flags.kev, "kev-url", upstream.KEV, "the `URL` of the KEV file")
	set.StringVar(&flags.epss, "epss-url", upstream.EPSS, "the `URL` of the EPSS file")
	set.StringVar(&flags.osv, "osv-url", upstream.OSV, "the `URL` above OSV's ECOSYSTEM/all.zip")
	set.DurationVar(&flags.pause, "pause", upstream.Pause, "the time between requests to NVD; it can be shorter only for a mirror")
	return command
}

func (f *syncFlags) wants(service string) bool {
	return len(f.only) == 0 || slices.ContainsFunc(f.only, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), service) })
}

// check returns the time in --since.
func (f *syncFlags) check() (since time.Time, err error) {
	for _, name := range f.only {
		if !slices.Contains([]string{"nvd", "kev", "epss", "osv"}, strings.ToLower(strings.TrimSpace(name))) {
			return since, fmt.Errorf("unknown service %q: use nvd, kev, epss or osv", name)
		}
	}
	if len(f.only) > 0 && f.wants("osv") != (len(f.ecosystems) > 0) {
		return since, errors.New("with --only, OSV needs both its name there and ecosystems, as in --only osv --osv Go,npm")
	}
	if f.pause < 0 || f.pause < upstream.Pause && f.nvd == upstream.NVD && f.wants("nvd") {
		return since, fmt.Errorf("NVD asks for a --pause of at least %s", upstream.Pause)
	}
	if since, err = records.ParseDate(f.since); err == nil && since.After(time.Now()) {
		err = errors.New("--since is in the future")
	}
	return since, err
}

func (f *syncFlags) sync(ctx context.Context) error {
	since, err := f.check()
	if err != nil {
		return err
	}
	return f.run(ctx, func(im *importer.Importer) (failed int, err error) {
		client := upstream.Client{
			Store: im.Store, Pause: f.pause,
			Note: func(format string, args ...any) { warn(os.Stderr, format, args...) },
			Take: func(batch []records.Item) (bool, error) {
				sound := withoutFaults(batch)
				failed += len(batch) - len(sound)
				return len(sound) < len(batch), im.Add(ctx, sound)
			},
		}
		// The key is NVD's, and no mirror's business.
		if f.nvd == upstream.NVD {
			client.Key = strings.TrimSpace(os.Getenv("NVD_API_KEY"))
		}
		// One service's failure does not keep the others from being fetched.
		fetch := func(service, name string, get func() error) {
			if !f.wants(service) || ctx.Err() != nil {
				return
			}
			if err := get(); err != nil && ctx.Err() == nil {
				failed++
				warn(os.Stderr, "%s: %v. The next sync goes on from what is stored", name, err)
			}
		}
		file := func(service, name, address string) {
			fetch(service, name, func() error { return client.File(ctx, name, address) })
		}
		file("kev", "KEV", f.kev)
		file("epss", "EPSS", f.epss)
		for _, ecosystem := range f.ecosystems {
			ecosystem = strings.TrimSpace(ecosystem)
			file("osv", "OSV "+ecosystem, strings.TrimSuffix(f.osv, "/")+"/"+url.PathEscape(ecosystem)+"/all.zip")
		}
		fetch("nvd", "NVD", func() error { return client.NVD(ctx, f.nvd, since) })
		return failed, ctx.Err()
	})
}
