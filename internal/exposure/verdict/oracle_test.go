package verdict

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/semver"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// An advisory is raw OSV. What follows shares no code with the records' reader or the judge.
type advisory struct {
	ID, Withdrawn string
	Aliases       []string
	Affected      []struct {
		Package  struct{ Ecosystem, Name string }
		Versions []string
		Ranges   []struct {
			Type   string
			Events []map[string]string
		}
	}
}

func advisories(t *testing.T, r io.Reader) (all []advisory) {
	t.Helper()
	for d := json.NewDecoder(r); d.More(); {
		var a advisory
		if err := d.Decode(&a); err != nil {
			t.Fatal(err)
		}
		all = append(all, a)
	}
	return all
}

// judge follows the algorithm in OSV's schema.
func (a *advisory) judge(module, version string) (names, affects bool) {
	for _, p := range a.Affected {
		if a.Withdrawn != "" || p.Package.Ecosystem != "Go" || p.Package.Name != module {
			continue
		}
		names, affects = true, affects || slices.Contains(p.Versions, version[1:])
		for _, r := range p.Ranges {
			inside := false
			for _, e := range r.Events {
				if at, ok := e["introduced"]; ok && (at == "0" || semver.Compare(version, "v"+at) >= 0) {
					inside = true
				} else if at, ok := e["fixed"]; ok && semver.Compare(version, "v"+at) >= 0 {
					inside = false
				} else if at, ok := e["last_affected"]; ok && semver.Compare(version, "v"+at) > 0 {
					inside = false
				}
			}
			affects = affects || inside && r.Type != "GIT"
		}
	}
	return names, affects
}

// ids returns the ids under which an advisory should appear: its CVEs, those of its twin in another database, or else the first of their ids.
func (a *advisory) ids(all []advisory) []string {
	names := append([]string{a.ID}, a.Aliases...)
	notCVE := func(id string) bool { return !strings.HasPrefix(id, "CVE-") }
	if cves := slices.DeleteFunc(slices.Clone(names), notCVE); len(cves) > 0 {
		return cves
	}
	first := a.ID
	for _, twin := range all {
		if twin.Withdrawn == "" && (slices.Contains(names, twin.ID) || slices.Contains(twin.Aliases, a.ID)) {
			if cves := slices.DeleteFunc(slices.Clone(twin.Aliases), notCVE); len(cves) > 0 {
				return cves
			}
			first = min(first, twin.ID)
		}
	}
	return []string{first}
}

func agreesWithSemver(t *testing.T, all []advisory, a *estate.Asset) {
	t.Helper()
	want, got := map[string]exposure.Status{}, map[string]exposure.Status{}
	for _, s := range a.Software {
		for _, advisory := range all {
			names, affects := advisory.judge(s.Name, s.Version)
			if !names {
				continue
			}
			for _, id := range advisory.ids(all) {
				if key := id + " " + s.Name + "@" + s.Version; affects {
					want[key] = exposure.Affected
				} else {
					want[key] = cmp.Or(want[key], exposure.NotAffected)
				}
			}
		}
	}
	for _, v := range verdicts(a) {
		got[v.CVE+" "+v.Software.Name+"@"+v.Software.Version] += v.Status
	}
	if len(want) == 0 || !maps.Equal(got, want) {
		t.Errorf("%d verdicts, want %d", len(got), len(want))
		for key := range want {
			if got[key] != want[key] {
				t.Errorf("%s: %q, want %q", key, got[key], want[key])
			}
		}
	}
	t.Logf("%d verdicts on %d modules", len(got), len(a.Software))
}

func TestGoModulesAgreeWithSemver(t *testing.T) {
	a := &estate.Asset{}
	for module, versions := range map[string]string{
		"example.test/Nest/v2": "v2.0.0 v2.1.0-rc.1 v2.1.0 v2.3.0-beta.1 v2.3.0-rc.1 v2.3.2-0.20300101000000-abcdefabcdef v2.3.2 v2.10.0",
		"example.test/old":     "v0.0.0-20290101000000-ffffffffffff v0.0.0-20300101000000-abcdefabcdef v0.1.0",
		"example.test/big":     "v2.9.0+incompatible v3.0.0+incompatible v10.0.0+incompatible",
		"example.test/nest":    "v1.0.0",
	} {
		for version := range strings.FieldsSeq(versions) {
			a.Software = append(a.Software, exposure.Software{Name: module, Version: version, PURL: "pkg:golang/" + module + "@" + version})
		}
	}
	raw, err := os.ReadFile(ownRecords)
	if err != nil {
		t.Fatal(err)
	}
	agreesWithSemver(t, advisories(t, bytes.NewReader(raw)), judged(t, stock(t, storetest.File(t), ownRecords), a)[0])
}

// publicData returns the path of a file among the public data sets, or skips the test.
func publicData(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(cmp.Or(os.Getenv("DOSSIER_DATA"), "../../../../shared/data"), name)
	if _, err := os.Stat(path); err != nil || testing.Short() {
		t.Skip("that needs the data sets in $DOSSIER_DATA or ../shared/data, and no -short")
	}
	return path
}

func publicInventory(t *testing.T, name string) (inventory.File, error) {
	t.Helper()
	f, err := os.Open(publicData(t, "inventories/"+name))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	return inventory.Read(name, f)
}

func TestARealSBOMAgreesWithSemver(t *testing.T) {
	path := publicData(t, "cves/osv-go.zip")
	sbom, err := publicInventory(t, "cyclonedx/proton-bridge_proton-bridge-v1.6.3.bom.json.gz")
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	var all []advisory
	for _, file := range archive.File {
		raw, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, advisories(t, bytes.NewReader(raw))...)
	}
	agreesWithSemver(t, all, judged(t, stock(t, storetest.File(t), path), sbom.Assets...)[0])
}
