package api_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/store/storetest"
	"github.com/dossier-cti/dossier/internal/vuln/importer"
	"github.com/dossier-cti/dossier/internal/vuln/infer"
	"github.com/dossier-cti/dossier/internal/vuln/operator"
	"github.com/dossier-cti/dossier/internal/vuln/records"
)

func importCVE(t *testing.T, location string) {
	const record = `{"dataType": "CVE_RECORD", "cveMetadata": {"cveId": "CVE-2099-0001", "state": "PUBLISHED"}, "containers": {"cna": {
		"descriptions": [{"lang": "en", "value": "WrenGate allows remote attackers to execute arbitrary code."}],
		"affected": [{"vendor": "Wren", "product": "WrenGate", "versions": [{"version": "1.0", "status": "affected"}]}]}}}`
	im := importer.Importer{Store: storetest.Open(t, location), Builder: operator.Builder{Reader: infer.Embedded()}}
	for batch := range records.ReadFrom("cve.json", strings.NewReader(record)) {
		if err := im.Add(t.Context(), batch); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAnOperatorCanBeCorrected(t *testing.T) {
	t.Parallel()
	location := storetest.File(t)
	importCVE(t, location)
	c := servertest.StartOn(t, location).AsOwner()
	const path = "/api/cves/cve-2099-0001"
	c.Get("/api/cves?product=wrengate").Want(200, "CVE-2099-0001", `"total":1`)
	c.Do("PATCH", path+"/correction", `{"gains": ["magic"]}`).Want(422, "code-execution")
	c.Do("PATCH", path+"/correction", `{"note": "nothing"}`).Want(422, "no field")
	c.Do("PATCH", path+"/correction", `{"access": "physical", "affected": [{"product": "HeronGate"}], "note": "tried"}`).Want(200, `"physical"`)
	c.Get(path).Want(200, `"physical"`, "tried", "owner")
	c.Get("/api/cves?product=wrengate").Want(200, `"operators":[]`)
	c.Do("DELETE", path+"/correction", nil).Want(200, "WrenGate")
}
