package version

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/lazy"
)

var pep440Form = lazy.Regexp(`^(?:(\d+)!)?(\d+(?:\.\d+)*)` +
	`(?:[-_.]?(alpha|a|beta|b|preview|pre|c|rc)[-_.]?(\d*))?` +
	`(?:-(\d+)|[-_.]?(post|rev|r)[-_.]?(\d*))?` +
	`(?:[-_.]?(dev)[-_.]?(\d*))?` +
	`(?:\+([a-z\d]+(?:[-_.][a-z\d]+)*))?$`)

// A pep440 is a Python package's version.
type pep440 struct {
	epoch   string
	release []string
	// stages holds a rank and a number for each of the pre-release, the post-release and the development release.
	stages []string
	local  []string
}

func parsePEP440(text string) (pep440, error) {
	m := pep440Form().FindStringSubmatch(strings.ToLower(text))
	if m == nil {
		return pep440{}, errors.ErrUnsupported
	}
	isPost, isDev := m[5]+m[6] != "", m[8] != ""
	pre, post, dev := "3", "0", "1"
	switch {
	case m[3] == "" && isDev && !isPost:
		pre = "0"
	case m[3] == "":
		pre = "4"
	case m[3][0] == 'a':
		pre = "1"
	case m[3][0] == 'b':
		pre = "2"
	}
	if isPost {
		post = "1"
	}
	if isDev {
		dev = "0"
	}
	return pep440{
		epoch: m[1], release: strings.Split(m[2], "."), stages: []string{pre, m[4], post, m[5] + m[7], dev, m[9]},
		local: strings.FieldsFunc(m[10], func(r rune) bool { return strings.ContainsRune("-_.", r) }),
	}, nil
}

func (a pep440) compare(b pep440) int {
	return cmp.Or(compareDigits(a.epoch, b.epoch), compareNumbers(a.release, b.release), compareNumbers(a.stages, b.stages),
		slices.CompareFunc(a.local, b.local, compareParts))
}
