package outline

import (
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	indicatorHeadings prose.Cues = "ioc|iocs|indicators|indicator of compromise|observables|hashes|indikatoren|indicateurs|indicadores"
	attackHeadings    prose.Cues = "att ck|mitre|ttp table|ttp matrix"
	adviceHeadings    prose.Cues = "mitigation*|mitigating|recommend*|remediation*|prevention|countermeasures|best practices|" +
		"how to protect|how to stay|how to defend|how to avoid|how to prevent|protect your*|protecting against|protecting your*|" +
		"defending against|staying safe|stay safe|what to do|what you can do|hardening|guidance|security controls"
	detectionHeadings prose.Cues = "yara|sigma|snort|suricata|hunting quer*|advanced hunting|detection rule*|detection quer*|" +
		"detection logic|detection names|detection opportunit*|detection details"
	detectionTitles prose.Cues = "detection|detections|coverage|protection|protections|product coverage|hunting|threat hunting"
	referenceTitles prose.Cues = "references|reference|bibliography|sources|further reading|resources|additional resources|" +
		"footnotes|endnotes|works cited|links|external links|external references|see also|citations"
	boilerplateOpenings prose.Cues = "about the author*|about us|related posts|related articles|related content|related stories|" +
		"related blog*|related news|recent posts|latest posts|popular posts|you may also|you might also|share this|subscribe|" +
		"disclaimer|legal notice|acknowledg*|contact us|contact information|table of contents"
	narrativeHeadings prose.Cues = "conclusion*|summary|introduction|overview|background|analysis|technical details|attribution|" +
		"timeline|victimology|key findings|key takeaways|appendix|outlook"
	// unmarkedHeadings open the short paragraphs that are taken for headings.
	unmarkedHeadings prose.Cues = "ioc|iocs|indicators|mitre|att ck|references|mitigations|recommendations|yara|appendix"
)

// classify returns the section that a heading names, if it names one.
func classify(title prose.Phrase) (Section, bool) {
	if title = prose.Phrase(" " + strings.TrimLeft(string(title), " 0123456789")); title.Count() > 9 {
		return Narrative, false
	}
	switch {
	case title.Has(indicatorHeadings) && !title.Has("pass the|dump*|crack*|steal*|password|ntlm"):
		return Indicators, true
	case title.Has(attackHeadings) && !title.Has(adviceHeadings):
		return AttackTable, true
	case title.StartsWith(boilerplateOpenings):
		return Boilerplate, true
	case title.Has(adviceHeadings) && !title.Has("conclusion*|bypass*|evad*|evasion|disabl*"):
		return Advice, true
	case title.Has(detectionHeadings), title.Is(detectionTitles):
		return Detections, true
	case title.Is(referenceTitles):
		return References, true
	}
	return Narrative, title.Has(narrativeHeadings)
}
