package vuln

import "github.com/package-url/packageurl-go"

// PackageName returns the name under which OSV knows the package of a package URL.
func PackageName(p packageurl.PackageURL) string {
	switch {
	// A distribution's namespace is its vendor, and Hex's an organisation.
	case p.Namespace == "" || p.Type == "deb" || p.Type == "rpm" || p.Type == "apk" || p.Type == "alpine" || p.Type == "hex":
		return p.Name
	case p.Type == "maven":
		return p.Namespace + ":" + p.Name
	}
	return p.Namespace + "/" + p.Name
}
