package events_test

import (
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/exposure/events"
)

func all(r io.Reader) (lines []string) {
	for e, err := range events.Read(r) {
		if err != nil {
			lines = append(lines, err.Error())
		} else {
			lines = append(lines, fmt.Sprint(e.Host, "/", e.CVE, "/", e.Technique))
		}
	}
	return lines
}

func TestFormsGiveTheSameEvents(t *testing.T) {
	for _, text := range []string{
		"host,cve,technique\nweb,CVE-2031-1001,\ndb,,T1059.001\n",
		"\ufeffAlerts of Monday\r\n\r\nTime;Hostname;Signature\r\n3/4/31;web;try at cve-2031-1001\r\n;;\r\n3/4/31;db;PowerShell (t1059.001)",
		`{"host":"web","cve":"CVE-2031-1001"}` + "\n\n" + `{"Host":"db","technique":["T1059.001"]}`,
		`{"host":"sensor","dest_ip":"web","alert":{"signature":"x CVE-2031-1001"}}` + "\n" + `{"host":{"name":"db"},"threat":[{"technique":[{"id":"T1059.001"}]}]}`,
	} {
		if got := strings.Join(all(strings.NewReader(text)), " "); got != "web/CVE-2031-1001/ db//T1059.001" {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestABadLineIsNamedAndTheRestAreRead(t *testing.T) {
	got := all(strings.NewReader(`{"cve":"CVE-2031-1001"}` + "\n{broken\n" + `{"host":"T1000"}` + "\n" + `{"host":"db","technique":"T1190"}`))
	for i, wanted := range []string{"line 1: the alert names no host", "line 2: it is not", "line 3: the alert names no CVE", "db//T1190"} {
		if len(got) != 4 || !strings.HasPrefix(got[i], wanted) {
			t.Fatalf("got %q", got)
		}
	}
}

func TestAnEventComesBeforeTheStreamEnds(t *testing.T) {
	for _, start := range []string{"host,technique\ndb,T1190\n", `{"host":"db","technique":"T1190"}` + "\n"} {
		r, w := io.Pipe()
		go func() { _, _ = io.WriteString(w, start) }()
		next, stop := iter.Pull2(events.Read(r))
		if e, err, _ := next(); err != nil || e.Host != "db" {
			t.Errorf("%q gives %v, %v", start, e, err)
		}
		stop()
	}
}

func FuzzRead(f *testing.F) {
	f.Add("host,cve\nweb,CVE-2031-1001\n")
	f.Add(`{"host":{"ip":["10.0.0.1"]},"rule":{"mitre":{"id":["T1190"]}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		for e, err := range events.Read(strings.NewReader(text)) {
			if err == nil && (e.Host == "" || e.CVE+e.Technique == "") {
				t.Fatalf("%+v says nothing", e)
			}
		}
	})
}
