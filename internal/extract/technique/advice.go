package technique

import (
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	// recommending marks advice wherever it stands.
	recommending prose.Cues = "we recommend|we strongly recommend|we highly recommend|we also recommend|we advise|we urge|we encourage|" +
		"recommends|recommend that|is recommended|are recommended|strongly recommended|highly recommended|is advised|are advised|" +
		"is advisable|are encouraged to|are urged to|urges organizations|encourages organizations|best practice*|" +
		"to protect against|to defend against|to guard against|to protect your*|to reduce the risk|can be mitigated|can help prevent|" +
		"help protect|helps protect|customers are protected"

	obliging  prose.Cues = "should|must|need to|needs to|ought to"
	defenders prose.Cues = "organization*|organisation*|defender*|administrator*|admins|customers|companies|enterprises|businesses|" +
		"security team*|users|employees|staff|individuals|owners|analysts|you|your"
	// safeguards are what is done to something for its protection: "macros should be disabled".
	safeguards prose.Cues = "should be disabled|should be blocked|should be restricted|should be monitored|should be patched|" +
		"should be enforced|should be investigated|should be reviewed|should be enabled|should be reset|should be rotated|" +
		"should be audited|should be limited|should be treated|should be avoided|should be updated|should be isolated|" +
		"should never be|should always be|should not be exposed|should not be allowed"
	attackers prose.Cues = "attacker must|attackers must|attacker needs|attackers need|actor must|actors must|malware must|" +
		"victim must|victim needs|malware should|malware needs"

	// orders open only advice. Verbs that also open the entries of a list of
	// malware's abilities ("Disable", "Delete", "Monitor") are left to weakOrders.
	orders prose.Cues = "ensure|implement|enforce|restrict|educate|train your|train users|train employees|consider|avoid opening|" +
		"avoid clicking|avoid using|avoid downloading|apply|audit|review|require|prioritize|prioritise|harden|segment|investigate|" +
		"monitor for|look for|look out|hunt for|watch for|alert on|beware|be wary|be aware|be careful|be cautious|make sure|" +
		"do not|don t|never|always|regularly|routinely|refrain|adopt|limit|patch your|patch all|keep your|keep all|please"
	weakOrders prose.Cues = "disable|enable|block|monitor|use|install|update|patch|keep|maintain|deploy|configure|turn on|turn off|" +
		"check|scan|remove|change|reset|back up|protect|secure|prevent|verify|avoid"
	defences prose.Cues = "your|mfa|multi factor|multifactor|unnecessary|unused|not needed|not required|where possible|if possible|" +
		"whenever possible|up to date|suspicious|unusual|anomalous|unexpected|untrusted|least privilege|strong password*|" +
		"offline backup*|patches|to mitigate|to prevent attack*|to stop attack*|to prevent credential*|group policy to prevent"
)

// isAdvice reports whether a sentence tells defenders what to do.
func isAdvice(sentence prose.Phrase) bool {
	switch {
	case sentence.Has(recommending), sentence.Has(safeguards), sentence.StartsWith(orders):
		return true
	case sentence.StartsWith(weakOrders):
		return sentence.Has(defences)
	}
	return sentence.Has(obliging) && obligesDefenders(sentence) && !sentence.Has(attackers+"|should be noted")
}

// obligesDefenders reports whether defenders are named shortly before a "should" or "must".
func obligesDefenders(sentence prose.Phrase) bool {
	const subjectBytes = 60
	text := string(sentence)
	for modal := range strings.SplitSeq(string(obliging), "|") {
		at := strings.Index(text, " "+modal+" ")
		if at < 0 {
			continue
		}
		subject := prose.NewPhrase(text[max(0, at-subjectBytes):at])
		// "Users must click the link" is a step of the attack, so the firmer verbs need more than users.
		if subject.Has(defenders) && (modal == "should" || !subject.Has("users|you|your|employees")) {
			return true
		}
	}
	return false
}
