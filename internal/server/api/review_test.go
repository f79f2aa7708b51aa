package api_test

import (
	"fmt"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/servertest"
)

func TestAReportIsReviewedOverREST(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	path := "/api/reports/" + s.Add("a.txt", "Emotet beacons to evil-update[.]com every hour.", intel.TLPAmber).SHA256
	ana, bo, reader := s.As(intel.Analyst, intel.TLPAmber), s.As(intel.Analyst, intel.TLPRed), s.As(intel.Reader, intel.TLPAmber)
	var review intel.Review
	reader.Get(path + "/review").Want(200).JSON(&review)
	domain, malware := review.Report.Observables[0].ID, review.Report.Entities[0].ID
	step := func(action string) string {
		return fmt.Sprintf(`{"revision": %d, "edits": [{"action": %q, "finding": %q}]}`, review.Revision, action, domain)
	}
	reader.Get(path+"/joints?source="+domain+"&target="+malware).Want(200, `"indicates"`, `"communicates-with"`)
	reader.Get("/api/techniques?q=lsass").Want(200, "T1003.001")

	reader.Do("POST", path+"/edits", step("reject")).Want(403)
	s.As(intel.Analyst, intel.TLPGreen).Do("POST", path+"/edits", step("reject")).Want(404)
	ana.Do("POST", path+"/edits", step("retype")).Want(422, "the edit cannot be made")
	ana.Do("POST", path+"/edits", step("reject")).Want(200, `"review":"rejected"`)
	bo.Do("POST", path+"/edits", step("accept")).Want(409, "meanwhile, analyst-amber rejected the domain evil-update[.]com", `"step":{`)
	reader.Get(fmt.Sprint(path, "/changes?since=", review.Revision)).Want(200, domain)

	var corrections []intel.Correction
	reader.Get("/api/corrections").Want(200, "evil-update.com").JSON(&corrections)
	s.As(intel.Analyst, intel.TLPGreen).Do("DELETE", "/api/corrections/"+corrections[0].ID, nil).Want(404)
	ana.Do("DELETE", "/api/corrections/"+corrections[0].ID, nil).Want(204)
	reader.Get("/api/corrections").Want(200, "[]")
}
