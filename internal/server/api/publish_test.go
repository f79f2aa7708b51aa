package api_test

import (
	"net/http"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/servertest"
)

func TestPublishingReachesTAXII(t *testing.T) {
	s := servertest.Start(t)
	entry := s.Add("heron.txt", "The backdoor beacons to heron-sync[.]example every hour.", "")
	path, seen := "/api/reports/"+entry.SHA256+"/publication", entry.Changed.UnixMilli()
	const indicators = "/taxii2/dossier/collections/indicators/objects/"
	analyst, reader, partner := s.As("analyst", intel.TLPAmber), s.As("reader", intel.TLPAmber), s.As("reader", intel.TLPGreen)

	reader.Get(path).Want(http.StatusOK, `"unpublished"`)
	reader.Do(http.MethodPut, path, map[string]int64{"revision": seen}).Want(http.StatusForbidden)
	analyst.Do(http.MethodDelete, path, nil).Want(http.StatusConflict, "not published")
	analyst.Do(http.MethodPut, path, map[string]int64{"revision": seen - 1}).Want(http.StatusConflict, "changed")
	analyst.Do(http.MethodPut, path, map[string]int64{"revision": seen}).Want(http.StatusOK, `"published"`, `"analyst-amber"`)

	reader.Get(indicators).Want(http.StatusOK, "heron-sync.example")
	partner.Get(indicators).Want(http.StatusOK, `{"more":false}`)
	partner.Get(path).Want(http.StatusNotFound)
	s.Anyone().Get(indicators).Want(http.StatusUnauthorized, `"http_status":"401"`)

	analyst.Do(http.MethodDelete, path, nil).Want(http.StatusOK, `"retracted"`)
	reader.Get(indicators).Want(http.StatusOK, `"revoked":true`)
}
