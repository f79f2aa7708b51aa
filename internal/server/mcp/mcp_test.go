package mcp_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/mcp"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

type arguments = map[string]any

type assistant struct {
	*testing.T
	session *sdk.ClientSession
	// reports holds those that are stored, by their markings.
	reports map[intel.TLP]storetest.Report
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// connect serves a GREEN, a RED and an unmarked report, in each of which Copper Wren has other malware.
func connect(t *testing.T, options mcp.Options) assistant {
	path, a := storetest.File(t), assistant{T: t, reports: map[intel.TLP]storetest.Report{}}
	s := storetest.Open(t, path)
	for marking, malware := range map[intel.TLP]string{intel.TLPGreen: "SLATEFINCH", intel.TLPRed: "REDKITE", "": "GREYGULL"} {
		r := storetest.NewReport("Notes on "+malware, "Copper Wren deployed "+malware+", which calls wren-sync.net.")
		r.Document.TLP = marking
		id := r.Entity(intel.Malware, malware)
		r.Relate(r.Entity(intel.Actor, "Copper Wren"), intel.Uses, id, "deployed")
		r.Relate(r.Indicator(intel.DomainName, "wren-sync.net"), intel.Indicates, id, "calls")
		r.Add(t, s)
		a.reports[marking] = r
	}
	var err error
	options.Base, err = dossier.OpenBase(t.Context(), path, dossier.BaseOptions{})
	must(t, err)
	options.Extractor = dossier.New(dossier.Options{OnlyIndicators: true})
	ours, theirs := sdk.NewInMemoryTransports()
	_, err = mcp.New(options).Connect(t.Context(), ours, nil)
	must(t, err)
	a.session, err = sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), theirs, nil)
	must(t, err)
	t.Cleanup(func() {
		a.session.Close()
		options.Extractor.Close()
		options.Base.Close()
	})
	return a
}

// call returns a result's text, without the random part of its tags. It must hold some words, or with "!" before them not.
func (a assistant) call(tool string, in arguments, words ...string) string {
	a.Helper()
	result, err := a.session.CallTool(a.Context(), &sdk.CallToolParams{Name: tool, Arguments: in})
	must(a.T, err)
	text := regexp.MustCompile(`untrusted-\w{12}>`).ReplaceAllString(result.Content[0].(*sdk.TextContent).Text, "FENCE>")
	if result.IsError {
		text = "ERROR " + text
	}
	for _, word := range words {
		if word, absent := strings.CutPrefix(word, "!"); strings.Contains(text, word) == absent {
			a.Errorf("%s %.80v: wrong about %q in:\n%.2000s", tool, in, word, text)
		}
	}
	return text
}

func TestToolsCiteAndKeepToTheClearance(t *testing.T) {
	green, red := connect(t, mcp.Options{Clearance: intel.TLPGreen}), connect(t, mcp.Options{Clearance: intel.TLPRed})
	id := intel.ShortID(green.reports[intel.TLPGreen].ID())
	for tool, in := range map[string]arguments{
		"search": {"query": "Wren"}, "show": {"what": "Copper Wren"}, "ask": {"question": "Which malware does Copper Wren use?"}, "match": {"seen": []string{"wren-sync[.]net"}},
	} {
		green.call(tool, in, "SLATEFINCH", id, "<FENCE>", "2 stored reports above TLP:GREEN", "!REDKITE", "!GREYGULL", "!wren-sync.net", "!ERROR")
		red.call(tool, in, "REDKITE", "GREYGULL", "!Held back")
	}
	green.call("show", arguments{"what": id}, "Copper Wren deployed SLATEFINCH")
	green.call("search", arguments{"query": "?"}, "ERROR", "no words")
	green.call("match", arguments{}, "ERROR")
}

func TestWhatIsHeldBackLooksLikeWhatIsNotStored(t *testing.T) {
	a := connect(t, mcp.Options{Clearance: intel.TLPGreen})
	for _, c := range []struct{ tool, argument, hidden, unknown string }{
		{"search", "query", "REDKITE", "BLUEJAY"},
		{"show", "what", "REDKITE", "BLUEJAY"},
		{"show", "what", a.reports[intel.TLPRed].ID(), strings.Repeat("a", 64)},
		{"ask", "question", "Who uses REDKITE?", "Who uses BLUEJAY?"},
	} {
		if hidden, unknown := a.call(c.tool, arguments{c.argument: c.hidden}), a.call(c.tool, arguments{c.argument: c.unknown}); hidden != unknown {
			t.Errorf("%s tells them apart:\n%s\n%s", c.tool, hidden, unknown)
		}
	}
}

func TestExtractReadsOnlyWhatIsAllowed(t *testing.T) {
	const report = "The backdoor beacons to heron-sync[.]example every hour."
	folder, outside := t.TempDir(), filepath.Join(t.TempDir(), "outside.txt")
	root, err := os.OpenRoot(folder)
	must(t, err)
	defer root.Close()
	closed, open := connect(t, mcp.Options{Clearance: intel.TLPGreen}), connect(t, mcp.Options{Clearance: intel.TLPGreen, Files: root, URLs: true})
	for name, text := range map[string]string{
		"plain.txt": report, ".hidden.txt": report, "key.pem": report, "amber.txt": "TLP:AMBER\n\n" + report, "stored.txt": open.reports[intel.TLPRed].Document.Text,
	} {
		must(t, root.WriteFile(name, []byte(text), 0o600))
	}
	must(t, os.WriteFile(outside, []byte(report), 0o600))
	must(t, root.Symlink(outside, "link.txt"))
	must(t, root.Symlink(".hidden.txt", "shown.txt"))
	site := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a private address was fetched") }))
	defer site.Close()

	closed.call("extract", arguments{"text": report}, "Indicators (1)", "heron-sync[.]example")
	closed.call("extract", arguments{"text": "TLP:RED\n\n" + report}, "ERROR", "held back", "!heron")
	closed.call("extract", arguments{"path": outside}, "ERROR", "--files")
	closed.call("extract", arguments{"url": site.URL}, "ERROR", "--urls")
	closed.call("extract", arguments{"text": report, "path": outside}, "ERROR", "exactly one")
	open.call("extract", arguments{"url": site.URL}, "ERROR")
	for _, path := range []string{"plain.txt", "./plain.txt", filepath.Join(folder, "plain.txt")} {
		open.call("extract", arguments{"path": path}, "heron-sync[.]example")
	}
	for _, path := range []string{outside, "../002/outside.txt", "link.txt", ".hidden.txt", "shown.txt", "key.pem", "amber.txt", "stored.txt", "missing.txt"} {
		open.call("extract", arguments{"path": path}, "ERROR", "!heron", "!REDKITE")
	}
}

func TestALongResultComesInParts(t *testing.T) {
	a := connect(t, mcp.Options{Clearance: intel.TLPGreen})
	var text strings.Builder
	const domains = 400
	for i := range domains {
		fmt.Fprintf(&text, "The backdoor beacons to heron%d[.]example every hour.\n\n", i)
	}
	both := a.call("extract", arguments{"text": text.String()}, "Part 1 of 2") + a.call("extract", arguments{"text": text.String(), "part": 2}, "<FENCE>", "!Part")
	if n := strings.Count(both, "domain heron"); n != domains {
		t.Errorf("the parts list %d domains", n)
	}
	a.call("extract", arguments{"text": text.String(), "part": 3}, "ERROR", "ends with part 2")
}
