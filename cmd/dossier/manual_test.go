package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// A page is one of the manual's.
type page struct{ name, path, text string }

func manual(t *testing.T) (pages []page) {
	paths, _ := filepath.Glob("../../docs/*.md")
	for _, path := range append(paths, "../../README.md", "../../CHANGELOG.md") {
		text, err := os.ReadFile(path)
		storetest.Check(t, err)
		pages = append(pages, page{strings.TrimSuffix(filepath.Base(path), ".md"), path, string(text)})
	}
	return pages
}

var fenced = regexp.MustCompile("(?ms)^( *<!-- not run: [^\n]+ -->\n)? *```(\\w*)\n(.*?)^ *```$")

// prose returns the page without its blocks of code.
func (p page) prose() string { return fenced.ReplaceAllString(p.text, "") }

// script returns the page's commands, but for the blocks under a comment that says why they are not run.
func (p page) script() (script string) {
	for _, block := range fenced.FindAllStringSubmatch(p.text, -1) {
		if block[1] == "" && block[2] == "sh" {
			script += block[3]
		}
	}
	return script
}

// TestTheManualsCommandsWork runs each page from top to bottom. testdata/docs/PAGE.sh supplies what it takes for granted.
func TestTheManualsCommandsWork(t *testing.T) {
	t.Parallel()
	files := usersFiles(t)
	for _, p := range manual(t) {
		if line := regexp.MustCompile(`(?m)^ {4,}(dossier|go|python|curl) .*`).FindString(p.prose()); line != "" {
			t.Errorf("%s has a command outside an sh block, where it is not run: %s", p.name, line)
		}
		if p.script() == "" {
			continue
		}
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			own, _ := os.ReadFile(filepath.Join("testdata", "docs", p.name+".sh")) // Most pages need none.
			out := runInShell(t, "source $TESTDATA/docs/all.sh "+files+"\n"+withStandIns(t, string(own)+p.script()))
			if p.name == "README" {
				p.showsOnly(t, out)
			}
		})
	}
}

// showsOnly checks that each line of output on the page was really printed.
func (p page) showsOnly(t *testing.T, out string) {
	for _, block := range fenced.FindAllStringSubmatch(p.text, -1) {
		for line := range strings.Lines(block[3]) {
			if block[2] == "text" && !strings.Contains(out, line) {
				t.Errorf("no command printed %q", line)
			}
		}
	}
}

// TestTheManualNamesRealCommands covers those that are not run too: the ones in prose, and those that need the public data sets.
func TestTheManualNamesRealCommands(t *testing.T) {
	t.Parallel()
	mention := regexp.MustCompile("(?m)(?:^|`)dossier((?: [a-z]+\\b)*)([^`|&#\n]*)")
	helps := map[string]string{}
	for _, p := range manual(t) {
		for _, m := range mention.FindAllStringSubmatch(p.text, -1) {
			if _, known := helps[m[1]]; !known {
				out, _ := exec.Command("dossier", append(strings.Fields(m[1]), "--help")...).Output()
				helps[m[1]] = string(out)
			}
			for _, word := range append(regexp.MustCompile(` --[a-z-]+`).FindAllString(m[2], -1), "Usage:") {
				if !regexp.MustCompile(word + `\s`).MatchString(helps[m[1]]) {
					t.Errorf("%s: the help of dossier%s has no %q", p.name, m[1], word)
				}
			}
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([^):#]*)(#[^)]+)?\)`), regexp.MustCompile(`(?m)^#+ (.*)`)
	for _, p := range manual(t) {
		for _, m := range link.FindAllStringSubmatch(p.prose(), -1) {
			target := p.path
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(p.path), m[1])
			}
			_, err := os.Stat(target)
			found := err == nil && m[2] == ""
			text, _ := os.ReadFile(target)
			for _, h := range heading.FindAllStringSubmatch(string(text), -1) {
				anchor := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(h[1]), "")
				found = found || "#"+strings.ReplaceAll(anchor, " ", "-") == m[2]
			}
			if !found {
				t.Errorf("%s links to %s%s", p.name, m[1], m[2])
			}
		}
	}
}
