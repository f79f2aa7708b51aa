package api_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/server/servertest"
)

// surveyOf makes a form of names and values. A name with a dot is a file's.
func surveyOf(fields ...string) servertest.Raw {
	var body strings.Builder
	for i := 0; i < len(fields); i += 2 {
		name := fields[i]
		if strings.Contains(name, ".") {
			name = "file; filename=" + name
		}
		fmt.Fprintf(&body, "--b\r\nContent-Disposition: form-data; name=%s\r\n\r\n%s\r\n", name, fields[i+1])
	}
	return servertest.Raw{Type: "multipart/form-data; boundary=b", Data: body.String() + "--b--\r\n"}
}

func TestExposureIsWorkedOutFromAForm(t *testing.T) {
	t.Parallel()
	c := servertest.Start(t).AsOwner()
	post := func(fields ...string) servertest.Reply { return c.Do("POST", "/api/exposure", surveyOf(fields...)) }
	var files []string
	for name, data := range dossier.ExampleNetwork() {
		files = append(files, name, string(data))
	}
	post(files...).Want(200, "Heron Energy", "CVE-2021-44228")
	post("example", "true", "what_if", "breach office").Want(200, `"changes":["breach office"]`)
	c.Do("POST", "/api/exposure?format=html", surveyOf("example", "true")).Want(200, "Fix in this order")
	var narrowed struct{ Assets []struct{ Name string } }
	if post("example", "true", "asset", "portal").Want(200).JSON(&narrowed); len(narrowed.Assets) != 1 {
		t.Errorf("one asset was asked for, and there are %v", narrowed.Assets)
	}

	post("actor", "APT29").Want(422, "give a network file")
	post("example", "true", "whatif", "breach office").Want(422, "whatif")
	post("example", "true", "what_if", "breach nowhere").Want(422, "nowhere")
	post("example", "true", "report", "abcdef").Want(404)
	post("a.csv", "x", "a.csv", "y").Want(422, "two files")
	c.Do("POST", "/api/exposure", `{}`).Want(415, "multipart")

	onDisk, err := filepath.Abs("../../../examples/network/scan.nessus")
	if err != nil {
		t.Fatal(err)
	}
	post("network.yaml", "inventory:\n  - "+onDisk+"\n").Want(422, "scan.nessus")
}
