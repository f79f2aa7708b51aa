package conditions

import (
	"path"
	"strings"
)

const functionNouns = "function|functions|method|action|routine|ioctl|syscall|macro|handler|callback"

// functions finds the first function that the text names. Later ones are mostly its callers and callees.
func (t *text) functions() []Mention {
	for i := range t.words {
		w := &t.words[i]
		if w.isFile() || !t.canName(i) {
			continue
		}
		marked := w.isIdentifier() || w.quoted && !strings.Contains(w.text, " ")
		next := t.skip(i+1, "ajax")
		marked = marked || next > i+1 && t.is(i-1, "the|its")
		switch {
		case strings.HasSuffix(w.text, "()") && strings.Count(w.text, "(") == 1 && w.product == "":
			return []Mention{{strings.TrimSuffix(w.text, "()"), w.Span}}
		case t.is(next, functionNouns) && w.stop == 0 && (marked || t.is(i-1, "the") && t.is(next, "function|method") && t.is(i-2, "in|via")),
			t.is(i-1, functionNouns) && t.words[i-1].stop == 0 && (marked || t.is(i+1, "of|in") && t.is(i-2, "the|in") || t.is(i-3, "via")),
			// "In parse of reader.c, there is"
			t.is(i+1, "of|in|at") && t.word(i+2).isFile() && (marked || t.is(i-1, "in") && i == 1):
			return []Mention{t.mention(i, i)}
		}
	}
	return nil
}

// files finds the first file, script or endpoint that the text names, and those listed with it.
func (t *text) files() (found []Mention) {
	for i := range t.words {
		if w := &t.words[i]; w.isFile() {
			found = append(found, t.mention(i, i))
		} else if len(found) > 0 && !t.is(i, "and|or") && !t.isNumbering(i) {
			break
		}
	}
	return found
}

// isFile reports whether the word is a path, or a file's name.
func (w *word) isFile() bool {
	if w.product != "" || !strings.ContainsAny(w.text, "./") || strings.Contains(w.text, "://") || strings.Contains(w.text, " ") ||
		strings.HasPrefix(w.text, "..") || strings.HasPrefix(w.text, "CVSS") || strings.HasPrefix(w.lower, "github.com") {
		return false
	}
	name, _, _ := strings.Cut(w.lower, "?")
	name = strings.TrimSuffix(strings.TrimRight(name, "0123456789"), ":") // The number of a line.
	const endings = ".php.asp.aspx.ashx.jsp.cgi.pl.py.rb.erb.js.ts.go.rs.c.cc.cpp.cxx.h.hpp.java.kt.cs.htm.html.shtml.do.action.cfm.sh.exe.dll.sys.so.lua.inc."
	if ending := path.Ext(name); len(ending) > 1 && len(ending) < len(name) && strings.Contains(endings, ending+".") {
		return name != "node.js"
	}
	return len(name) > 3 && name[0] == '/' || strings.Count(name, "/") > 0 && w.text == w.lower && strings.Contains(name, "_")
}

// identifiers finds the first name from code that the text places the flaw in.
func (t *text) identifiers() []Mention {
	for i := range t.words {
		w := &t.words[i]
		if w.sentence > 2 {
			break
		}
		lead := t.skipBack(i, "the|component") - 1
		// Capitals inside a word also make a brand, so those count only where nothing else can be meant.
		plain := strings.Contains(w.text, "_") || strings.Contains(w.text, "::") || !w.capitalised() || t.is(i-1, "via")
		code := w.isIdentifier() && plain && !strings.ContainsAny(w.text[:1], "0123456789") || w.quoted && t.source[w.Start-1] == '`' && w.product == "" && w.text != w.lower
		if code && !strings.ContainsAny(w.text, " (") && (i == 0 || t.is(lead, "in|via|of|to|within|when|if") || lead < 0) && !t.is(i+1, "capability|permission|file|files|crate|package") && !t.isVersion(i+1) && !t.isVersion(i) && !t.is(i-2, "prior|up") {
			return []Mention{t.mention(i, i)}
		}
	}
	return nil
}

// isVersion reports whether a word is a version, or leads to one.
func (t *text) isVersion(i int) bool {
	number := strings.TrimPrefix(t.word(i).lower, "v")
	return number != "" && '0' <= number[0] && number[0] <= '9' || t.is(i, "before|through|prior|version|versions|<|<=")
}
