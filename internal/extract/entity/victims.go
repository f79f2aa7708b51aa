package entity

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	// aimCues come before the victim, and struckCues after it.
	aimCues prose.Cues = "target*|victim*|against|attacks on|attack on|attacked|attacking|attacks in|aimed at|affect*|compromised|compromising|" +
		"compromise of|infected|infecting|infections|hit|hits|hitting|impacted|impacting|breached|intrusion at|intrusions at|focus on|" +
		"focused on|focuses on|focusing on|spy on|spying on|struck|strikes"
	struckCues  prose.Cues = "targeted|targets|victim*|affected|compromised|infected|impacted|hit|attacked|breached"
	historyCues prose.Cues = "previous*|historically|in the past|past|known to|known for|traditionally|typically|history|earlier|prior"

	organisationNouns prose.Cues = "sector*|industr*|compan*|organi*|firm|firms|institution*|entit*|provider*|vertical*|business*|agenc*|" +
		"contractor*|facilit*|outlet*|operator*|exchange*|supplier*|vendor*|enterprise*|corporation*|conglomerate|personnel|customers"
	// originAfter and originBefore make a country the attacker's, a server's or a language.
	originAfter prose.Cues = "speaking|language|linked|backed|sponsored|nexus|aligned|affiliated|state|nation|threat|apt|hacker*|cyber*|" +
		"espionage|actor*|group*|attacker*|intelligence|origin|ip|ips|text|word*|character*|keyboard|version|invasion|" +
		"based threat|based actor*|based group|based apt|based attack*|based adversar*|government backed|government sponsored|time|dollar*|cert"
	originBefore prose.Cues = "hosted in|servers in|server in|originat*|operating from|operating out of|out of|written in|on behalf of|" +
		"attributed to|linked to|ties to|associated with|sponsored by|backed by|interests of|except|excluding|outside|other than"
)

// Victims returns the countries and sectors that the report says were attacked.
// One that it names in some other way is set aside.
func Victims(in Input, cat *catalog.Catalog) []Found {
	var c collector
	for i, sentence := range in.Doc.Sentences {
		if in.Outline.At(sentence.Start) != outline.Narrative {
			continue
		}
		v := victimReader{in: in, sentence: sentence, intro: listIntro(in.Doc, i)}
		for span, place := range cat.Places().Find(in.Doc.Text, sentence) {
			if text := in.Doc.Slice(span); place.Code != "" && startsUpper(text) && (len(text) > 2 || text == strings.ToUpper(text)) && !in.inValue(span) {
				c.add(intel.Entity{Kind: intel.Country, Name: place.Name, Code: place.Code}, span, v.againstCountry(span))
			}
		}
		for span, term := range cat.Sectors().Find(in.Doc.Text, sentence) {
			if v.namesSector(span, term) && !in.inValue(span) {
				c.add(intel.Entity{Kind: intel.Sector, Name: term.Name, Code: term.Code}, span, v.against(span))
			}
		}
	}
	return c.finish(in.Doc, "victim-context", func(mentions int) float64 { return []float64{0.55, 0.7, 0.8}[min(mentions, 3)-1] })
}

type victimReader struct {
	in       Input
	sentence intel.Span
	// intro is the sentence that introduces the list which this one is an entry of, if it is.
	intro intel.Span
}

func listIntro(doc *intel.Document, i int) intel.Span {
	const maxEntry, maxEntries = 45, 30
	for j := i; j >= 0 && i-j < maxEntries; j-- {
		if sentence := doc.Sentences[j]; j < i && doc.Text[sentence.End-1] == ':' {
			return sentence
		} else if sentence.Len() > maxEntry {
			break
		}
	}
	return intel.Span{}
}

// against returns why a mention is no victim, or "" if it is one.
func (v victimReader) against(span intel.Span) string {
	before, _ := around(v.in.Doc, v.sentence, span, 220)
	_, after := around(v.in.Doc, v.sentence, span, 50)
	intro := prose.NewPhrase(v.in.Doc.Text[max(v.intro.Start, v.intro.End-220):v.intro.End])
	switch {
	case !before.Has(aimCues) && !after.Has(struckCues) && !intro.Has(aimCues):
		return "not named as a target"
	case before.Has(historyCues):
		return "named as a target of earlier activity"
	}
	return ""
}

func (v victimReader) againstCountry(span intel.Span) string {
	before, after := around(v.in.Doc, v.sentence, span, 30)
	if after.StartsWith(originAfter) || before.Has(originBefore) {
		return "named as an origin, a language or a server's location"
	}
	return v.against(span)
}

func (v victimReader) namesSector(span intel.Span, term catalog.SectorTerm) bool {
	const listReach = 120
	if text := v.in.Doc.Slice(span); strings.EqualFold(text, "it") && text != "IT" {
		return false
	}
	before, after := around(v.in.Doc, v.sentence, span, listReach)
	if after.StartsWith("backed|sponsored|linked|grade|trojan*|malware|gain|motivat*|information|data|credentials|wallet*|control|documents|themed") {
		return false
	}
	if !term.Vague || v.intro.Len() > 0 {
		return true
	}
	// In "energy, finance and retail sectors", one noun serves the list.
	next := v.in.Doc.Text[span.End:min(len(v.in.Doc.Text), span.End+1)]
	inList := next == "," || after.StartsWith("and|or") || before.EndsWith("and|or") && (next == "." || next == ")")
	return after.StartsWith(organisationNouns) || after.DropFirst().StartsWith("sector*|industr*|compan*|firm|firms|organi*") ||
		inList && (after.Has("sector*|industr*|compan*|organi*|vertical*|entit*") || before.Has("sector*|industr*|vertical*"))
}

func startsUpper(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(r)
}
