package verdict

import (
	"cmp"
	"strings"

	"github.com/package-url/packageurl-go"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/lazy"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// An identity is software as records would name it.
type identity struct {
	exposure.Software
	label
	// ecosystem is zero for a product.
	ecosystem vuln.Ecosystem
	// packages are its names in the ecosystem, each with a version: its own, and its source's.
	packages []label
	// patched says that a distribution built it, and may have added fixes without raising its upstream version.
	patched bool
	// isDistribution says that it is a whole Linux system, which records list for any flaw in any of its packages.
	isDistribution bool
}

// A label is a name with a version.
type label struct{ name, version string }

// patchedVersion finds the marks of distributions' builds: "1.2-3ubuntu1", "1.2-3+deb12u1", "1.2-3.el9", "1:1.2-3", "1.2-r3".
var patchedVersion = lazy.Regexp(`(?i)ubuntu|debian|[+~]deb\d|dfsg|\.(el|fc|amzn|mga)\d|^\d+:\d|^[\d._a-z]+\.[\d_a-z]+-r\d+$`)

// identify works out what software is, on a host of a distribution, which may be zero.
func identify(s exposure.Software, distribution vuln.Ecosystem) identity {
	id := identity{Software: s, label: labelOf(s), patched: patchedVersion().MatchString(s.Version)}
	own, source := label{s.Name, s.Version}, s.Source
	stated, isKnown := vuln.ParseEcosystem(cmp.Or(s.Ecosystem, s.Vendor))
	p, err := packageurl.FromString(s.PURL)
	switch {
	case err == nil:
		qualifiers := p.Qualifiers.Map()
		own, source = packageAt(p, s), cmp.Or(source, qualifiers["upstream"])
		if id.ecosystem = ecosystemAt(p, qualifiers["distro"]); id.ecosystem.Packaging != "" && id.ecosystem.Release == "" {
			for _, other := range []vuln.Ecosystem{distribution, stated} {
				if other.Name == id.ecosystem.Name && other.Release != "" {
					id.ecosystem = other
				}
			}
		}
	// A distribution is also the vendor of products.
	case isKnown && (s.Ecosystem != "" || stated.Packaging == "" && stated.Name == strings.ToLower(s.Vendor) && s.CPE == ""):
		if id.ecosystem = stated; stated.Release == "" && stated.Name == distribution.Name {
			id.ecosystem = distribution
		}
	case id.patched && !s.Guessed && !strings.Contains(s.Name, " "):
		id.ecosystem = distribution
	}
	switch id.ecosystem.Name {
	case "":
		id.isDistribution = isDistribution(s)
		return id
	case "go":
		own = goModule(own)
	}
	id.packages, id.patched = []label{own}, id.ecosystem.Packaging != ""
	if from := sourceOf(source, own); id.patched && from != own {
		id.packages = append(id.packages, from)
	}
	return id
}

var distributionName = lazy.Regexp(`^([a-z]+|red hat|amazon|oracle|azure)( (gnu/linux|linux|enterprise|server|stream|leap|lts|sp\d|[\d.]+))*$`)

func isDistribution(s exposure.Software) bool {
	name := strings.ToLower(strings.ReplaceAll(s.Name, "_", " "))
	if strings.HasPrefix(name, "enterprise linux") {
		return true
	}
	e, _ := vuln.ParseEcosystem(name)
	return e.Packaging != "" && distributionName().MatchString(name)
}

// labelOf returns what scanners and SBOMs agree on, each of which spells software in its own way.
func labelOf(s exposure.Software) label {
	name := cmp.Or(vuln.ParseCPE(s.CPE).Product, s.Name)
	if s.PURL != "" {
		name = s.Name
	}
	version := s.Version[strings.IndexByte(s.Version, ':')+1:]
	return label{prose.Key(name[strings.LastIndexAny(name, ":/")+1:]), strings.TrimPrefix(version, "v")}
}

func ecosystemAt(p packageurl.PackageURL, distro string) vuln.Ecosystem {
	switch p.Type {
	case "deb", "rpm", "apk", "alpine", "alpm":
		if e, _ := vuln.ParseEcosystem(distro); e.Packaging != "" {
			return e
		}
		// The qualifier may be a bare number or codename.
		e, _ := vuln.ParseEcosystem(cmp.Or(p.Namespace, p.Type) + " " + distro)
		e.Packaging = cmp.Or(e.Packaging, p.Type)
		return e
	}
	if e, known := vuln.ParseEcosystem(p.Type); known {
		return e
	}
	return vuln.Ecosystem{}
}

func packageAt(p packageurl.PackageURL, s exposure.Software) label {
	// The URL's version may have been put in lower case, and some SBOMs' own has lost its release.
	own := label{vuln.PackageName(p), cmp.Or(p.Version, s.Version)}
	if strings.HasSuffix(strings.ToLower(s.Version), strings.ToLower(p.Version)) {
		own.version = s.Version
	}
	if epoch := p.Qualifiers.Map()["epoch"]; epoch != "" && own.version != "" && !strings.Contains(own.version, ":") {
		own.version = epoch + ":" + own.version
	}
	// Syft cuts a long module path in two.
	if p.Type == "golang" && p.Subpath != "" && strings.HasSuffix(s.Name, "/"+p.Subpath) {
		own.name += "/" + p.Subpath
	}
	return own
}

var (
	goRelease = lazy.Regexp(`^(?:go|v)?(1\.\d+)(\.\d+)?(?:(rc|beta)(\d+))?(?:$|[ -]X:)`)
	sourceRPM = lazy.Regexp(`^(.+)-[^-]+-[^-]+\.src\.rpm$`)
)

// goModule gives the standard library OSV's name, and a version in semver for one such as "go1.21rc2".
func goModule(module label) label {
	if module.name != "stdlib" && module.name != "std" && module.name != "toolchain" {
		return module
	}
	if module.name == "std" {
		module.name = "stdlib"
	}
	if m := goRelease().FindStringSubmatch(module.version); m != nil {
		if module.version = m[1] + cmp.Or(m[2], ".0"); m[3] != "" {
			module.version += "-" + m[3] + "." + m[4]
		}
	}
	return module
}

// sourceOf reads "name", "name@version" or the file name of a source RPM.
func sourceOf(source string, own label) label {
	if m := sourceRPM().FindStringSubmatch(source); m != nil {
		return label{m[1], own.version}
	}
	name, version, _ := strings.Cut(source, "@")
	if version == "" || strings.HasSuffix(own.version, ":"+version) {
		version = own.version
	}
	return label{cmp.Or(name, own.name), version}
}

// upstream returns a version less the epoch and revision that a distribution has added.
func upstream(version string) string {
	version = version[strings.IndexByte(version, ':')+1:]
	if end := strings.IndexAny(version, "-+~ "); end > 0 {
		return version[:end]
	}
	return version
}
