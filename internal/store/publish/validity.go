package publish

import (
	"time"

	"github.com/dossier-cti/dossier/intel"
)

const day = 24 * time.Hour

// lifetime says how long after an analyst has vouched for a value it is likely to be the attacker's still.
func lifetime(kind intel.ObservableKind) time.Duration {
	switch kind {
	case intel.IPv4, intel.IPv6:
		return 90 * day
	case intel.DomainName, intel.URL, intel.Email:
		return 365 * day
	default:
		return 10 * 365 * day
	}
}

// keepValid gives an indicator its lifetime from now, whatever its report's date. The end that
// it was served with stays while that is far off, so that a small edit does not serve every indicator again.
func (p properties) keepValid(lifetime time.Duration, now int64, served time.Time) {
	until := time.UnixMilli(max(now, p.time("valid_from").UnixMilli())).Add(lifetime)
	if until.Sub(served) < lifetime/2 {
		until = served
	}
	p.setTime("valid_until", until)
}

// expire ends an indicator's validity now, for the sensors that do not read "revoked".
func (p properties) expire(now int64) {
	if end := time.UnixMilli(now); end.After(p.time("valid_from")) && end.Before(p.time("valid_until")) {
		p.setTime("valid_until", end)
	}
}
