package verdict

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A shelf holds one asset's software, to find that which a scanner's finding is about.
type shelf map[shelfKey][]*piece

// A shelfKey has one of its fields set.
type shelfKey struct {
	name, version string
	port          int
}

func shelfOf(outcomes []*outcome) shelf {
	s := shelf{}
	for _, o := range outcomes {
		for _, key := range keysOf(o.of.label, o.of.Port) {
			s[key] = append(s[key], o.of)
		}
	}
	return s
}

func keysOf(l label, port int) []shelfKey {
	return slices.DeleteFunc([]shelfKey{{name: l.name}, {port: port}, {version: l.version}}, func(k shelfKey) bool { return k == shelfKey{} })
}

// owner returns the software, or nil. A port alone does not tell: a check of PHP reports the web server's.
func (s shelf) owner(r *report) *piece {
	for _, key := range keysOf(r.label, r.Software.Port) {
		for _, p := range s[key] {
			sameVersion := r.version == "" || p.version == "" || r.version == p.version
			if sameVersion && (key.name != "" || r.mentions(p)) {
				return p
			}
		}
	}
	return nil
}

// mentions reports whether a product's name is in that of a check, or of a CPE's product with its vendor.
func (r *report) mentions(p *piece) bool {
	const shortest = 3
	return p.packages == nil && len(p.name) >= shortest && strings.Contains(prose.Key(r.Software.Name), p.name)
}

type adoption struct {
	*exposure.Verdict
	by *piece
}

// adopt returns a finding's verdict under the name that the asset's list has, so that one upgrade is one fix.
// If the scanner names no fix, the stored record may.
func (j *judge) adopt(found *exposure.Verdict, p *piece) *exposure.Verdict {
	key := adoption{found, p}
	if j.adopted[key] == nil {
		v := *found
		if s := &v.Software; s.PURL+s.Ecosystem == "" {
			s.Vendor, s.Name, s.Version, s.Check = p.Vendor, p.Name, cmp.Or(s.Version, p.Version), false
		}
		if stored := p.upgrades[v.CVE]; v.Upgrade == "" || stored != "" && isLater(p.ecosystem, stored, v.Upgrade) {
			v.Upgrade = stored
		}
		j.adopted[key] = &v
	}
	return j.adopted[key]
}
