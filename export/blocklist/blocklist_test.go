package blocklist_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/export/blocklist"
	"github.com/dossier-cti/dossier/export/internal/sample"
	"github.com/dossier-cti/dossier/intel"
)

func TestOnlyWhatIsSafeIsListedAndTheRestIsCounted(t *testing.T) {
	values := append(sample.Mixed(), sample.Value(intel.URL, "https://a.example/x\nbank.example", intel.RoleAttacker),
		sample.Value(intel.URL, "https://share.example/#!key", intel.RoleAttacker), sample.Value(intel.URL, "https://share.example/a#key", intel.RoleAttacker))
	want := `# TLP:AMBER
# Extracted by Dossier and not yet reviewed.
# From "On bank[.]com", undated.
# 1 left out: a range that is wider than one site's
# 1 left out: an address of a content delivery network, which other sites share
# 2 left out: not one word, so a reader of this list might take a part of it
# 1 left out: read by OCR, and perhaps misread
# 1 left out: taken for the attacker's only because nothing clears it

# domain
c2.example

# url
https://share.example/a#key

# sha256
` + sample.SHA256 + "\n"
	if got := sample.Text(t, blocklist.Write, sample.Report("On\nbank.com", intel.TLPAmber, values...)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestReportsMergeAlikeInEitherOrder(t *testing.T) {
	first := sample.Report("A", intel.TLPRed, sample.Mixed()...)
	second := sample.Report("B", intel.TLPClear, sample.Value(intel.DomainName, "service.example", intel.RoleAttacker),
		sample.Value(intel.DomainName, "misread.example", intel.RoleAttacker), sample.Value(intel.DomainName, "c2.example", intel.RoleAttacker))
	for _, reports := range [][]*intel.Report{{first, second}, {second, first}} {
		var list blocklist.List
		list.Add(reports[0])
		list.Add(reports[1])
		var out strings.Builder
		if err := list.Write(&out); err != nil {
			t.Fatal(err)
		}
		for part, want := range map[string]int{
			"# TLP:RED\n": 1, "c2.example": 1, "misread.example": 1, "OCR": 0, "service.example": 0, "1 left out: a victim's or a legitimate service": 1,
		} {
			if strings.Count(out.String(), part) != want {
				t.Errorf("want %d of %q in %s", want, part, &out)
			}
		}
	}
}

func TestWhatAnAnalystRejectedComesBackThroughNoOtherReport(t *testing.T) {
	const md5 = "5c1f0e7a9b3d42c68e0a7f19d4b6c283"
	values := func(hashes map[intel.HashKind]string) (all []intel.Observable) {
		for _, name := range []string{"sinkhole.example", "aside.example", "vouched.example"} {
			all = append(all, sample.Value(intel.DomainName, name, intel.RoleAttacker))
		}
		file := sample.Value(intel.File, md5, intel.RoleAttacker)
		file.File = &intel.FileDetails{Hashes: hashes}
		return append(all, file)
	}
	reviewed, copied := values(map[intel.HashKind]string{intel.MD5: md5}), values(map[intel.HashKind]string{intel.MD5: md5, intel.SHA256: sample.SHA256})
	for i := range reviewed {
		reviewed[i].SetAside, reviewed[i].Review = "rejected by ana", intel.Rejected
	}
	reviewed[1].OnlyHere, copied[2].Review = true, intel.Accepted
	for _, order := range [][2][]intel.Observable{{reviewed, copied}, {copied, reviewed}} {
		var list blocklist.List
		list.Add(sample.Report("A", "", order[0]...))
		list.Add(sample.Report("B", "", order[1]...))
		var out strings.Builder
		want := "# 3 left out: rejected by an analyst in another report\n\n# domain\naside.example\nvouched.example\n"
		if err := list.Write(&out); err != nil || !strings.HasSuffix(out.String(), want) {
			t.Errorf("got %s, %v", &out, err)
		}
	}
}

func TestTheHeadSpeaksForAllReports(t *testing.T) {
	var list blocklist.List
	for year, level := range map[int]intel.TLP{2014: intel.TLPClear, 2023: "", 1: intel.TLPClear} {
		report := sample.Report(strconv.Itoa(year), level)
		report.Document.Published = time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)
		list.Add(report)
	}
	var out strings.Builder
	if err := list.Write(&out); err != nil || out.String() != "# Extracted by Dossier and not yet reviewed.\n# From 3 reports, dated 2014-01-01 to 2023-01-01.\n" {
		t.Errorf("got %s, %v", &out, err)
	}
}
