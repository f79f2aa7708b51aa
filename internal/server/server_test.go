package server_test

import (
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/servertest"
)

func TestServes(t *testing.T) {
	s := servertest.Start(t)
	path := "/api/reports/" + s.Add("a.txt", "The loader calls evil-update[.]com every hour.", "").SHA256
	s.Anyone().Get("/healthz").Want(200)
	s.Anyone().Get(path).Want(401)
	s.AsOwner().Get(path).Want(200, "evil-update.com")
	s.As(intel.Reader, intel.TLPGreen).Get(path).Want(404)
	s.As(intel.Reader, intel.TLPAmber).Get("/api/openapi.json").Want(200, "get-report")
}
