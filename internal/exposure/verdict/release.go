package verdict

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/lazy"
	"github.com/dossier-cti/dossier/internal/product"
)

// windowsBuild finds "10.0.19045.2006", also without its start or its end.
var windowsBuild = lazy.Regexp(`\b(?:\d+\.\d\.\d{4,5}|(\d{5}))(?:\.\d+)?`)

// versionOf returns a product's version as records would give it, and any release that the inventory gives in its place: "2012 R2".
func versionOf(vendor, name, version string) (installed, release string) {
	family := familyOf(vendor, name)
	if strings.TrimPrefix(family.product, "microsoft") == "windows" {
		return windowsVersion(family.title, version)
	}
	named := family.title.Version()
	// Windows lists "Python 3.9.5" with its installer's version, 3.9.5150.0.
	isInstallers := strings.Count(named, ".") >= 2 && strings.HasPrefix(version, named) && !sameLine([]string{named}, []string{version})
	switch {
	case version == "" || isInstallers:
		return named, ""
	case isRelease(version) && product.IsYear(version[:4]) && (len(version) == 4 || version[4] == ' '):
		return version, version
	}
	return version, ""
}

// windowsVersion takes only a build for a version, as "11" and "22H2" would compare as later than every fix.
func windowsVersion(title product.Title, version string) (installed, release string) {
	switch m := windowsBuild().FindStringSubmatch(version); {
	case m != nil && m[1] != "":
		return "10.0." + m[0], ""
	case m != nil:
		return m[0], ""
	case strings.Contains(version, ".") || slices.Contains(title.Line, strings.ToLower(version)):
		return "", ""
	}
	return "", version
}
