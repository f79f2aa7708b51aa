package html

import (
	"fmt"
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/read/draft"
)

// A wall is a page that a site serves in place of the one that was asked for.
type wall struct {
	what string
	// titles are whole titles or parts of one between bars, and openings start one of the first sentences.
	titles, openings prose.Cues
}

func walls() []wall {
	return []wall{
		{
			"a check for robots",
			"just a moment|one moment please|attention required|access denied|access to this page has been denied|request rejected|" +
				"pardon our interruption|are you a robot|are you human|human verification|bot verification|robot check|security check*|" +
				"vercel security checkpoint|client challenge|ddos guard|checking your browser|making sure you re not a bot",
			"checking your browser|checking if the site connection|enable javascript and cookies|please enable js and disable|" +
				"verify you are human|verifying you are human|please verify you are|please complete the security check|" +
				"sorry you have been blocked|request unsuccessful incapsula|our systems have detected unusual traffic|the requested url was rejected",
		},
		{
			"a request for consent to cookies",
			"before you continue|cookie consent|cookie settings|your privacy choices",
			"before you continue to|we use cookies|we value your privacy|we care about your privacy|we and our partners|" +
				"this site uses cookies|this website uses cookies",
		},
		{
			"a demand to log in",
			"log in|login|sign in|sign in to your account",
			"log in to continue|sign in to continue|please log in to|please sign in to|you must be logged in|subscribe to continue",
		},
		{
			"a page that scripts build",
			"javascript is not available|javascript required|loading",
			"you need to enable javascript|please enable javascript|javascript is required|javascript is disabled|this site requires javascript",
		},
		{"a notice that the page has moved or gone", "redirecting|page not found|404 not found|404 page not found|404", "you are being redirected"},
	}
}

// checkWall refuses a wall, which would else pass for a report with no findings.
// Reports on fake CAPTCHAs quote the same words, so a page that is long or tells of a threat is never one.
func checkWall(title string, d *draft.Draft) error {
	const longest, openingSentences = 2500, 3
	const threatWords prose.Cues = "threat actor*|attacker*|phishing|ransomware|backdoor*|stealer*|campaign|lure*|victim*|cve|vulnerabilit*"
	if d.Len() > longest {
		return nil
	}
	doc := d.Document()
	if prose.NewPhrase(doc.Text).Has(threatWords) {
		return nil
	}
	for _, w := range walls() {
		found := false
		// Walls show the visitor's own address, so only a defanged one tells a report from a page with such a title.
		for part := range strings.SplitSeq(strings.ReplaceAll(title, " - ", "|"), "|") {
			found = found || prose.NewPhrase(part).Is(w.titles) && !isDefanged(doc.Text)
		}
		for _, sentence := range doc.Sentences[:min(len(doc.Sentences), openingSentences)] {
			found = found || prose.NewPhrase(doc.Slice(sentence)).StartsWith(w.openings) && !HoldsIndicator(doc.Text)
		}
		if found {
			return fmt.Errorf("it is %s, not the report; open the report in a browser, save it and give the file", w.what)
		}
	}
	return nil
}
