package api_test

import (
	"testing"

	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func TestAnOperatorCanBeCorrected(t *testing.T) {
	t.Parallel()
	location := storetest.File(t)
	servertest.ImportCVE(t, location, "")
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
