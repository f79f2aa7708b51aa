package labels_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/labels"
)

const line = `{"id":"a","set":"notes","malware":[["Heronet","HNet"]],"actors":[],"relations":[["Wren","uses","Heronet"]],"references":[{"start":15,"end":17,"name":"Heronet"}]}` + "\n"

func zipped(text string) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return b.Bytes()
}

func TestReadResolveAndWrite(t *testing.T) {
	reports, err := labels.Read(bytes.NewReader(zipped("\n" + line)))
	if err != nil {
		t.Fatal(err)
	}
	if r := reports[0]; r.Actors == nil || r.Tools != nil || r.Threats(intel.Malware).About[0][1] != "HNet" {
		t.Errorf("read %+v", r)
	}
	folder := func(record string) fstest.MapFS { return fstest.MapFS{"notes.jsonl.gz": {Data: zipped(record)}} }
	for _, record := range []string{`{"id":"b","text":"Heronet is new. It hides."}`, `{"id":"a","text":"Too short."}`} {
		if labels.Resolve([]labels.Report{reports[0]}, folder(record)) == nil {
			t.Errorf("resolved against %s", record)
		}
	}
	if err := labels.Resolve(reports, folder(`{"id":"a","text":"Heronet is up. It hides."}`)); err != nil || reports[0].Text[15:17] != "It" {
		t.Errorf("resolved to %q, %v", reports[0].Text, err)
	}
	var written strings.Builder
	if err := labels.Write(&written, reports); err != nil || written.String() != line {
		t.Errorf("wrote %s, %v", written.String(), err)
	}
}

func TestUTF16IsReadAsUTF8Is(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(line + line)
	want, _ := labels.Read(strings.NewReader(line + line))
	if got, err := labels.Read(strings.NewReader(wide)); err != nil || len(got) != 2 || !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v, %v", got, err)
	}
}

func TestErrorsNameTheLineAndTheTrouble(t *testing.T) {
	for bad, want := range map[string]string{
		`{"id":"b"`:                                            "one report a line",
		`{"text":"x"}`:                                         `no "id"`,
		`{"id":"b","malware":["Heronet"]}`:                     `"malware" cannot hold a JSON string`,
		`{"id":"b","actors":[[]]}`:                             "one actor has no name",
		`{"id":"b","relations":[["x","uses"]]}`:                "[subject, type, object]",
		`{"id":"b","text":"x","owners":[{"start":0,"end":2}]}`: "bytes 0 to 2",
		`{"id":"b","statements":[{"start":0,"end":2,"firmness":"surely"}]}`: `"surely"`,
	} {
		if _, err := labels.Read(strings.NewReader(line + bad)); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", bad, err, want)
		}
	}
}

func TestSpansFollowTheTextIntoTheDocument(t *testing.T) {
	noise := rapid.SampledFrom([]string{" ", "\r\n", "\n\n• ", "\n# ", "\nPage 3 of 11\n", "\f", "\u00a0", "\n-----\n", "\t", " é. ", "\x02"})
	rapid.Check(t, func(t *rapid.T) {
		var r labels.Report
		for i, gap := range rapid.SliceOfN(noise, 1, 20).Draw(t, "gaps") {
			name := fmt.Sprintf("Pa%d“x”.", i)
			r.Text += gap + name
			r.Owners = append(r.Owners, labels.NamedSpan{Span: intel.Span{Start: len(r.Text) - len(name), End: len(r.Text)}, Name: name})
		}
		doc, moved := r.Document(nil)
		for i, want := range r.Owners {
			if got := doc.Slice(moved.Owners[i].Span); got != want.Name || r.Text[want.Start:want.End] != want.Name {
				t.Fatalf("%q became %q", want.Name, got)
			}
		}
	})
}

func TestRepeats(t *testing.T) {
	story := func(from, to int) (text string) {
		for i := from; i < to; i++ {
			text += fmt.Sprintf("%c%c%c ", 'a'+i%26, 'a'+i/26%26, 'a'+i/676)
		}
		return text
	}
	var texts labels.Texts
	texts.Add(story(0, 500))
	if !texts.Repeats(strings.ToUpper(story(300, 800))) || texts.Repeats(story(480, 1000)) {
		t.Error("want a copy of 200 words to count, and a quotation of 20 not to")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(line)
	f.Add(`{"id":"a","text":"• Héronet","owners":[{"start":1,"end":6}]}`)
	f.Fuzz(func(t *testing.T, data string) {
		reports, err := labels.Read(strings.NewReader(data))
		if err != nil {
			return
		}
		for i := range reports {
			reports[i].Set = ""
			doc, moved := reports[i].Document(nil)
			for _, owner := range moved.Owners {
				_ = doc.Slice(owner.Span)
			}
		}
		var written bytes.Buffer
		_ = labels.Write(&written, reports)
		if again, err := labels.Read(&written); err != nil || !reflect.DeepEqual(again, reports) {
			t.Errorf("read back %+v, %v", again, err)
		}
	})
}
