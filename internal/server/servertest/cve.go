package servertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/store/storetest"
	"github.com/dossier-cti/dossier/internal/vuln/importer"
	"github.com/dossier-cti/dossier/internal/vuln/infer"
	"github.com/dossier-cti/dossier/internal/vuln/operator"
	"github.com/dossier-cti/dossier/internal/vuln/records"
)

// ImportCVE stores CVE-2099-0001 in the knowledge base at a location. It is in WrenGate 1.0, and its description ends in a remark.
func ImportCVE(t *testing.T, location, remark string) {
	t.Helper()
	record := fmt.Sprintf(`{"dataType": "CVE_RECORD", "cveMetadata": {"cveId": "CVE-2099-0001", "state": "PUBLISHED"}, "containers": {"cna": {
		"descriptions": [{"lang": "en", "value": %q}],
		"affected": [{"vendor": "Wren", "product": "WrenGate", "versions": [{"version": "1.0", "status": "affected"}]}]}}}`,
		"WrenGate allows remote attackers to execute arbitrary code. "+remark)
	im := importer.Importer{Store: storetest.Open(t, location), Builder: operator.Builder{Reader: infer.Embedded()}}
	for batch := range records.ReadFrom("cve.json", strings.NewReader(record)) {
		must(t, im.Add(t.Context(), batch))
	}
}
