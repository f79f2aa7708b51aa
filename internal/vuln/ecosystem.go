package vuln

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/lazy"
)

// An Ecosystem is a registry of packages, or a release of a distribution.
type Ecosystem struct {
	// Name is OSV's, in lower case.
	Name string
	// Release has as many parts as the distribution's advisories tell apart: "12", "22.04". It is empty where none is known.
	Release string
	// Packaging is "deb", "rpm" or "apk" for a distribution.
	Packaging string
}

// String returns the name with any release.
func (e Ecosystem) String() string { return strings.TrimSpace(e.Name + " " + e.Release) }

var (
	releaseNumber = lazy.Regexp(`(\d+)(?:(?:\.| sp)(\d+))?`)
	// A variant has packages of its own under the usual names.
	variant = lazy.Regexp(`^ubuntu:.*(fips|realtime|bluefield)|^red hat:(?:[^e]|e[^n]|enterprise_linux_)`)
)

// ParseEcosystem reads the names that OSV, package URLs, scanners and people use: "Debian:12", "debian-12.4", "Ubuntu 22.04.3 LTS",
// "golang". It reports whether it knows the name. If not, that is kept as it is, in lower case.
func ParseEcosystem(text string) (Ecosystem, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	// OSV may add a repository's address, as in "Maven:https://maven.google.com".
	if name, _, _ := strings.Cut(text, ":http"); registry(name) != "" {
		return Ecosystem{Name: registry(name)}, true
	}
	parts := words(text)
	if len(parts) == 0 || variant().MatchString(text) {
		return Ecosystem{Name: text}, false
	}
	e, hasMinor := distribution(parts[0])
	if len(parts) > 1 && e.Name == "" {
		e, hasMinor = distribution(parts[0] + parts[1])
	}
	if e.Name == "" {
		return Ecosystem{Name: text}, false
	}
	switch m := releaseNumber().FindStringSubmatch(text); {
	case e.Name == "wolfi" || e.Name == "chainguard" || e.Name == "minimos": // They have no releases.
	// What a rolling release has fixed says nothing of the numbered ones.
	case slices.Contains(parts, "tumbleweed"):
		e.Release = "tumbleweed"
	case m == nil:
		e.Release = codenamed(parts[len(parts)-1])
	case !hasMinor || m[2] == "" && e.Name == "suse":
		e.Release = m[1]
	case m[2] != "":
		e.Release = m[1] + "." + m[2]
	}
	return e, true
}

func registry(name string) string {
	switch name {
	case "go", "golang", "gomod", "gobinary", "go-module":
		return "go"
	case "npm", "yarn", "pnpm", "bun", "node-pkg":
		return "npm"
	case "pypi", "pip", "pipenv", "poetry", "uv", "python-pkg":
		return "pypi"
	case "maven", "jar", "pom", "gradle", "sbt", "java-archive":
		return "maven"
	case "rubygems", "gem", "gemspec", "bundler":
		return "rubygems"
	case "crates.io", "cargo", "rustbinary", "rust-crate":
		return "crates.io"
	case "nuget", "dotnet-core", "packages-props":
		return "nuget"
	case "packagist", "composer", "composer-vendor", "php-composer":
		return "packagist"
	case "conancenter", "conan":
		return "conancenter"
	case "swifturl", "swift":
		return "swifturl"
	case "github actions", "githubactions":
		return "github actions"
	case "hex", "pub", "cran", "hackage", "bitnami", "julia":
		return name
	}
	return ""
}

// distribution also reports whether its advisories go by minor release.
func distribution(name string) (e Ecosystem, hasMinor bool) {
	switch name {
	case "debian":
		return Ecosystem{Name: name, Packaging: "deb"}, false
	case "ubuntu":
		return Ecosystem{Name: name, Packaging: "deb"}, true
	case "alpine", "wolfi", "chainguard", "minimos":
		return Ecosystem{Name: name, Packaging: "apk"}, true
	case "redhat", "rhel":
		return Ecosystem{Name: "red hat", Packaging: "rpm"}, false
	case "rocky", "rockylinux":
		return Ecosystem{Name: "rocky linux", Packaging: "rpm"}, false
	case "alma", "almalinux":
		return Ecosystem{Name: "almalinux", Packaging: "rpm"}, false
	case "suse", "sles":
		return Ecosystem{Name: "suse", Packaging: "rpm"}, true
	case "opensuse", "openeuler":
		return Ecosystem{Name: name, Packaging: "rpm"}, true
	case "mageia", "centos", "fedora", "amzn", "amazonlinux", "oraclelinux", "azurelinux", "photon":
		return Ecosystem{Name: name, Packaging: "rpm"}, false
	}
	return Ecosystem{}, false
}

func codenamed(name string) string {
	return map[string]string{
		"stretch": "9", "buster": "10", "bullseye": "11", "bookworm": "12", "trixie": "13", "forky": "14",
		"xenial": "16.04", "bionic": "18.04", "focal": "20.04", "jammy": "22.04", "noble": "24.04",
		"sid": "sid", "edge": "edge",
	}[name]
}
