package api_test

import (
	"bytes"
	"mime/multipart"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// form takes names and values in turn. A name with a dot is a file's.
func form(fields ...string) servertest.Raw {
	var body bytes.Buffer
	w := multipart.NewWriter(&body)
	for i := 0; i < len(fields); i += 2 {
		if strings.Contains(fields[i], ".") {
			file, _ := w.CreateFormFile("file", fields[i])
			_, _ = file.Write([]byte(fields[i+1]))
		} else {
			_ = w.WriteField(fields[i], fields[i+1])
		}
	}
	w.Close()
	return servertest.Raw{Type: w.FormDataContentType(), Data: body.String()}
}

func paste(c *servertest.Client, text string, marking intel.TLP) (accepted, ended intel.Upload) {
	c.Do("POST", "/api/uploads/text", map[string]any{"text": text, "tlp": marking}).Want(202).JSON(&accepted)
	return accepted, c.Await(accepted.SHA256)
}

func TestUploadsAreFollowedToTheirEnd(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		s := servertest.StartOn(t, location)
		c := s.As(intel.Analyst, intel.TLPAmber)
		var list struct{ Uploads []intel.Upload }
		c.Do("POST", "/api/uploads", form("../wren.txt", "It calls wren[.]example.", "sample.exe", "MZ\x00\x00\x01", "empty.txt", "", "tlp", "TLP:Green")).Want(202).JSON(&list)
		good, bad := c.Await(list.Uploads[0].SHA256), c.Await(list.Uploads[1].SHA256)
		if good.State != intel.UploadStored || good.Name != "wren.txt" || good.Report.TLP != intel.TLPGreen {
			t.Errorf("the report ended as %+v", good)
		}
		if empty := list.Uploads[2]; bad.State != intel.UploadFailed || bad.Reason == "" || empty.Reason != "it is empty" {
			t.Errorf("the others ended as %+v and %+v", bad, empty)
		}
		c.Do("POST", "/api/uploads/"+bad.SHA256+"/retry", nil).Want(202, "waiting")
		c.Await(bad.SHA256)
		s.AsOwner().Get("/api/uploads").Want(200, "sample.exe")
		s.As(intel.Analyst, intel.TLPAmberStrict).Get("/api/uploads").Want(200, `"uploads":[]`)

		if _, again := paste(c, "It calls wren[.]example.", ""); again.State != intel.UploadKnown {
			t.Errorf("the second time it ended as %+v", again)
		}
		c.Do("DELETE", "/api/uploads/"+bad.SHA256, nil).Want(204)
		s.AsOwner().Get("/api/uploads").Want(200, `"uploads":[]`)
		s.AsOwner().Do("DELETE", "/api/reports/"+good.SHA256, nil).Want(204)
		c.Get("/api/uploads").Want(200, `"uploads":[]`)

		c.Do("POST", "/api/uploads/example", nil).Want(202).JSON(&good)
		if good = c.Await(good.SHA256); !strings.Contains(good.Report.Title, "SLATEFINCH") {
			t.Errorf("the example ended as %+v", good)
		}
	})
}

func TestBadUploadsAreExplained(t *testing.T) {
	c := servertest.Start(t).AsOwner()
	whole := form("a.txt", "A note.", "tlp", "red")
	cut, _, _ := strings.Cut(whole.Data, `="tlp"`)
	for why, body := range map[string]any{
		"for each":     form("tlp", "red"),
		"no TLP level": form("a.txt", "A note.", "tlp", "purple"),
		"marking":      form("a.txt", "A note.", "marking", "red"),
		"it is a feed": form("a.xml", "<rss><channel></channel></rss>"),
		"cut short":    servertest.Raw{Type: whole.Type, Data: cut},
	} {
		c.Do("POST", "/api/uploads", body).Want(422, why)
	}
	c.Do("POST", "/api/uploads", `{}`).Want(415, "multipart")
	c.Do("POST", "/api/uploads/text", `{"text": "A note.", "tlp": "purple"}`).Want(422, "no TLP level")
	c.Do("POST", "/api/uploads/text", `{"text": " "}`).Want(422, "empty")
	c.Get("/api/uploads").Want(200, `"uploads":[]`)
}

func TestAnUploadNeitherShowsNorOpensAHiddenReport(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	c := s.As(intel.Analyst, intel.TLPGreen)
	hidden := s.Add("godwit.txt", "It calls wren[.]example.", "")
	for text, marking := range map[string]intel.TLP{"It calls wren[.]example.": intel.TLPClear, "TLP:RED\n\nIt calls heron[.]example.": intel.TLPClear, "It has no marking.": ""} {
		if accepted, ended := paste(c, text, marking); accepted.State != intel.UploadWaiting || ended.State != intel.UploadWithheld || ended.Report != nil {
			t.Errorf("%q was accepted as %+v, and ended as %+v", text, accepted, ended)
		}
	}
	c.Get("/api/reports").Want(200, `"reports":[]`)
	if entry, err := s.Base.Find(t.Context(), hidden.SHA256); err != nil || entry.TLP != "" {
		t.Errorf("the hidden report is now %+v, %v", entry, err)
	}
}
