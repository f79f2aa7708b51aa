package stix_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/internal/sample"
	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/intel"
)

type object = map[string]any

func analyse(t *testing.T, text string) *intel.Report {
	t.Helper()
	report, err := dossier.New(dossier.Options{Time: time.Unix(1800000000, 0)}).Read(t.Context(), "/home/analyst/case/note.txt", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func export(t *testing.T, report *intel.Report) (objects []object, text string) {
	t.Helper()
	var out bytes.Buffer
	var bundle struct{ Objects []object }
	if err := stix.Write(&out, report); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &bundle); err != nil {
		t.Fatal(err)
	}
	return bundle.Objects, out.String()
}

func TestOneIDMeansOneContent(t *testing.T) {
	first, _ := export(t, analyse(t, "TLP:RED\n\nAPT29 (aka Cozy Bear) used Mimikatz and T1110 against Peru. C2: a[.]example"))
	second, _ := export(t, analyse(t, "APT29 targeted Peru through T1110, and ran Mimikatz. It calls a[.]example"))
	shared := map[any]bool{}
	for _, a := range first {
		for _, b := range second {
			if a["id"] == b["id"] && a["modified"] != nil {
				if shared[a["type"]] = true; !reflect.DeepEqual(a, b) {
					t.Errorf("two contents:\n%v\n%v", a, b)
				}
			}
		}
	}
	if want := map[any]bool{"tool": true, "attack-pattern": true, "location": true}; !reflect.DeepEqual(shared, want) {
		t.Errorf("shared: %v", shared)
	}
}

func TestAllThatQuotesTheReportIsMarked(t *testing.T) {
	objects, text := export(t, analyse(t, "TLP:RED\n\nA backdoor dubbed Heronet hit Peru through T1110. It calls a[.]example and dropbox[.]com."))
	const red = "marking-definition--e828b379-4e03-4974-9ac4-e53a884c97c1"
	for _, o := range objects {
		public := o["type"] == "attack-pattern" || o["type"] == "location" || o["id"] == red
		if marked := reflect.DeepEqual(o["object_marking_refs"], []any{red}); marked == public {
			t.Errorf("marked %t: %v", marked, o)
		}
	}
	if objects[0]["id"] != red || strings.Contains(text, "analyst") {
		t.Errorf("got %s", text)
	}
}

func TestWhatIsSetAsideOrContextIsNoIndicator(t *testing.T) {
	_, text := export(t, analyse(t, "The bot pings 8.8.8.8.\nIt uploads to dropbox[.]com.\nThey used T1110."))
	if strings.Contains(text, "8.8.8.8") || strings.Contains(text, `"indicator"`) {
		t.Errorf("got %s", text)
	}
	// With no relationship to carry them, the quotations go in notes.
	for _, want := range []string{`"value":"dropbox.com"`, `Role: abused-service`, `\"It uploads to dropbox[.]com.\"`, `\"They used T1110.\"`} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in %s", want, text)
		}
	}
}

func TestAValueCannotExtendItsPattern(t *testing.T) {
	report := analyse(t, "C2: a[.]example")
	report.Observables[0].Kind, report.Observables[0].Value = intel.Mutex, `x\'] OR [url:value LIKE '%`
	objects, _ := export(t, report)
	if got, want := objects[1]["pattern"], `[mutex:name = 'x\\\'] OR [url:value LIKE \'%']`; got != want {
		t.Errorf("got %v", got)
	}
}

func relationships(objects []object) map[string]object {
	names, found := map[any]any{}, map[string]object{}
	for _, o := range objects {
		if names[o["id"]] = cmp.Or(o["name"], o["value"]); o["type"] == "relationship" {
			found[fmt.Sprint(names[o["source_ref"]], " ", o["relationship_type"], " ", names[o["target_ref"]])] = o
		}
	}
	return found
}

func TestVictimsOfNobodyGetNoActor(t *testing.T) {
	objects, text := export(t, analyse(t, "Weekly note\n\nA Chinese state-sponsored group targeted hospitals in Peru."))
	found := relationships(objects)
	if len(found) != 2 || found[`Activity in "Weekly note" targets Peru`] == nil || strings.Contains(text, "intrusion-set") || strings.Contains(text, `"CN"`) {
		t.Errorf("got %s", text)
	}
}

func TestAHedgeIsQuotedAndLimitsConfidence(t *testing.T) {
	objects, text := export(t, analyse(t, "We assess with low confidence that APT28 exploited CVE-2023-23397."))
	r := relationships(objects)["APT28 targets CVE-2023-23397"]
	description, _ := r["description"].(string)
	if confidence, _ := r["confidence"].(float64); !strings.HasPrefix(description, `The report says "with low confidence" (possible): "We assess`) || confidence >= 30 {
		t.Errorf("got %s", text)
	}
}

func TestMITREsObjectsNeverSeemNewerThanItsOwn(t *testing.T) {
	report := analyse(t, "They used T1110.")
	first, _ := export(t, report)
	report.Analysed = report.Analysed.AddDate(1, 0, 0)
	later, _ := export(t, report)
	report.Techniques[0].Attack.Name = "Guessing"
	renamed, _ := export(t, report)
	if a, b := first[0]["modified"].(string), renamed[0]["modified"].(string); !reflect.DeepEqual(first[0], later[0]) || a == b || max(a, b) > "2017-06-02" {
		t.Errorf("got %v, %v and %v", first[0], later[0], renamed[0])
	}
}

func TestAnAcceptedImphashHasAPatternButNoFile(t *testing.T) {
	o := sample.Value(intel.File, sample.Imphash, intel.RoleAttacker)
	o.File = &intel.FileDetails{Hashes: map[intel.HashKind]string{intel.Imphash: sample.Imphash}}
	if objects, text := export(t, sample.Report("A", "", o)); objects[0]["pattern"] != "[file:extensions.'windows-pebinary-ext'.imphash = '"+sample.Imphash+"']" {
		t.Errorf("got %s", text)
	}
}
