package verdict

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// TestRealScansLoseNoCVE finds each host's CVEs in the raw text, without the readers.
func TestRealScansLoseNoCVE(t *testing.T) {
	manifest, err := os.ReadFile(publicData(t, "inventories/manifest.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	// A CVE that a description only mentions is not reported, so each pattern asks for its field.
	const cve = `(CVE-\d{4}-\d+)`
	reportedIn := regexp.MustCompile(`(?i)(?:"(?:id|VulnerabilityID)": ?"|<cve>|<ref [^>]*id="|key="id">[^<]*?|^"\d+","|OID: )` + cve)
	hostIn := regexp.MustCompile(`<ReportHost name="([^"]+)"`)
	im, count := stock(t, storetest.File(t), ownRecords), 0
	for line := range bytes.Lines(manifest) {
		var entry struct{ File string }
		if err := json.Unmarshal(line, &entry); err != nil {
			t.Fatal(err)
		}
		f, err := publicInventory(t, entry.File)
		if err != nil {
			if !regexp.MustCompile(`SPDX \d\.\d.* is not supported`).MatchString(err.Error()) {
				t.Error(err)
			}
			continue
		}
		found := map[string][]string{}
		for _, a := range judged(t, im, f.Assets...) {
			for _, v := range verdicts(a) {
				found[a.Name], found[""] = append(found[a.Name], v.CVE), append(found[""], v.CVE)
			}
		}
		host := ""
		for line := range strings.Lines(unpacked(t, publicData(t, "inventories/"+entry.File))) {
			if strings.Contains(line, "<ReportHost ") {
				host = hostIn.FindStringSubmatch(line)[1]
			}
			if !strings.Contains(line, "CVE-") {
				continue
			}
			for _, m := range reportedIn.FindAllStringSubmatch(line, -1) {
				if count++; !slices.Contains(found[host], m[1]) {
					t.Errorf("%s: %s is missing on %q", entry.File, m[1], host)
				}
			}
		}
	}
	if t.Logf("%d reports of a CVE", count); count == 0 {
		t.Error("the pattern finds nothing")
	}
}

func unpacked(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if r, notGzip := gzip.NewReader(bytes.NewReader(data)); err == nil && notGzip == nil {
		data, err = io.ReadAll(r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
