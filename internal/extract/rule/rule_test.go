package rule_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/rule"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

const (
	yara = `import "pe"

private rule Heron : a b {
    meta:
        about = "a \" and a } in words"
    strings:
        // A comment's } does not count.
        $a = { 4D 5A }
        $b = /x{2}\/}/
    condition:
        pe.is_dll() and any of them
}`
	sigma = "title: Heron Start\nlogsource:\n    product: windows\ndetection:\n    selection:\n        - Image: a.exe\n    condition: selection\nlevel: high"
	snort = `alert tcp any any -> any 80 (msg:"Heron (v2)"; pcre:"/a\)/"; sid:1;)`
)

func TestRules(t *testing.T) {
	for _, c := range []struct {
		name, written string
		language      intel.RuleLanguage
		// text is empty for a rule that is set aside.
		text string
	}{
		{"Heron", yara, intel.YARA, yara},
		{"Heron", strings.Replace(yara, " in words", "\nin words", 1), intel.YARA, yara},
		{"Heron", "rule Heron { strings: $a = “x” condition: $a }", intel.YARA, `rule Heron { strings: $a = "x" condition: $a }`},
		{"Heron", "rule Heron { strings: $a = \"one\ntwo\" condition: $a }", intel.YARA, ""},
		{"Heron", strings.Split(yara, "condition")[0], intel.YARA, ""},
		{"Heron", strings.Replace(yara, " not count", "\nnot count", 1), intel.YARA, strings.Replace(yara, " not count", "\n// not count", 1)},
		{"Heron", strings.Replace(yara, "        $b", "Fenwick Labs, Leeds\n        $b", 1), intel.YARA, ""},
		{"Heron", strings.Replace(yara, "any of them", "$a and $c", 1), intel.YARA, ""},
		{"Heron Start", sigma, intel.Sigma, sigma},
		{"Heron Start", strings.ReplaceAll(sigma, "    ", ""), intel.Sigma, ""},
		{"Heron (v2)", snort, intel.Snort, snort},
		{"Heron (v2)", strings.Replace(snort, "; pcre", "; \\\n   pcre", 1), intel.Snort, snort},
		{"Heron (v2)", strings.TrimSuffix(snort, ")"), intel.Snort, ""},
	} {
		rules, spans := rule.Extract(plain.Read("Use this.\n\n" + c.written + "\n\nThat is all.").Document())
		if len(rules) != 1 || len(spans) != 1 {
			t.Errorf("%q: got %+v", c.written, rules)
			continue
		}
		if r := rules[0]; r.Name != c.name || r.Language != c.language || r.Kept() != (c.text != "") || r.Kept() && r.Text != c.text {
			t.Errorf("%q: got %+v", c.written, r)
		}
	}
}

func TestYARARulesStandAlone(t *testing.T) {
	const (
		helper = "private rule small { condition: pe.is_pe and filesize < 100 }"
		user   = `rule wren { strings: $a = "elf.x" condition: small and $a and math.entropy(0, 9) > 7 }`
	)
	rules, _ := rule.Extract(plain.Read("import \"pe\"\nimport \"math\"\n\nrule first { condition: true }\n\n" + helper + "\n\n" + user).Document())
	want := "import \"pe\"\n" + helper + "\n\nimport \"math\"\n" + user
	if len(rules) != 3 || rules[1].Kept() || rules[2].Text != want {
		t.Errorf("got %+v", rules)
	}
}

func TestProseIsNoRule(t *testing.T) {
	text := "rule changes {as planned} were made.\n\nalert staff (all of them) now.\n\ntitle: A report\nurl: none"
	if rules, _ := rule.Extract(plain.Read(text).Document()); len(rules) != 0 {
		t.Errorf("got %+v", rules)
	}
}

func FuzzExtract(f *testing.F) {
	f.Add(yara + "\n" + sigma + "\n" + snort)
	f.Fuzz(func(t *testing.T, text string) {
		doc := plain.Read(text).Document()
		_, spans := rule.Extract(doc)
		end := 0
		for _, span := range spans {
			if span.Start < end || span.Len() <= 0 || span.End > len(doc.Text) {
				t.Fatalf("overlapping or empty: %v", spans)
			}
			end = span.End
		}
	})
}
