package telling

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// Goal names an asset with the hold on it that would hurt, unless any would.
func Goal(asset string, hold exposure.Hold) string {
	if hold == exposure.Compromise {
		return asset
	}
	return asset + " (" + Hold(hold) + ")"
}

// Hold says what an attacker has.
func Hold(hold exposure.Hold) string {
	switch hold {
	case exposure.UserAccount:
		return "a user's account"
	case exposure.AdminAccount:
		return "an administrator's account"
	case exposure.RunsCode:
		return "code execution"
	case exposure.RunsAsRoot:
		return "root"
	}
	return strings.ReplaceAll(string(hold), "-", " ")
}

// Gives names the best of what a step gives, since the rest follows from that.
func Gives(s exposure.Step) string {
	if s.Move == exposure.TakeCredential {
		return "the credential"
	}
	for _, hold := range []exposure.Hold{exposure.RunsAsRoot, exposure.RunsCode, exposure.Hold(vuln.CodeExecution)} {
		if slices.Contains(s.Gives, hold) {
			return Hold(hold)
		}
	}
	var names []string
	for _, hold := range s.Gives {
		if hold != exposure.Compromise && (hold != exposure.UserAccount || !slices.Contains(s.Gives, exposure.AdminAccount)) {
			names = append(names, Hold(hold))
		}
	}
	return strings.Join(names, ", ")
}

// Where says on which asset a step is made, and from where.
func Where(s exposure.Step) string {
	if s.From == "" {
		return s.Asset
	}
	return s.From + " → " + s.Asset
}

// Move says what is done in a step.
func Move(s exposure.Step) string {
	switch s.Move {
	case exposure.UseTrust:
		return "use its trust in " + s.From
	case exposure.TakeCredential:
		return "take " + s.Credential
	case exposure.LogIn:
		return "log in with " + s.Credential
	}
	if software := Software(s.Verdict.Software); s.Verdict.Software.Check {
		return s.Verdict.CVE + " (" + software + ")"
	} else if software != "" {
		return s.Verdict.CVE + " in " + software
	}
	return s.Verdict.CVE
}

// Doubts says what a step needs beyond the network, and what about it is not certain.
func Doubts(s exposure.Step) (doubts []string) {
	if s.UserAction {
		doubts = append(doubts, "a user must act")
	}
	if s.Verdict != nil && s.Verdict.Unlikely {
		doubts = append(doubts, "unlikely to be affected")
	} else if s.Verdict != nil && s.Verdict.Status == exposure.Unknown {
		doubts = append(doubts, "unknown if affected")
	}
	if s.Verdict != nil && s.Verdict.GainAssumed {
		doubts = append(doubts, "gain assumed")
	}
	return doubts
}

// Standing gives a path's length, cost and certainty.
func Standing(p exposure.Path) string {
	switch {
	case len(p.Steps) == 0:
		return "the attacker starts there"
	case p.Certain:
		return fmt.Sprintf("%s, cost %d", caption.Count(len(p.Steps), "step"), p.Cost)
	}
	return fmt.Sprintf("%s, cost %d, not certain", caption.Count(len(p.Steps), "step"), p.Cost)
}

// Software names a product with its version and port.
func Software(s exposure.Software) string {
	text := strings.TrimSpace(cmp.Or(s.ShortName(), s.PURL, s.CPE) + " " + s.Version)
	if s.Check {
		text = `"` + s.Name + `"`
	}
	switch {
	case s.Port == 0:
		return text
	case text == "":
		return fmt.Sprint("the service on port ", s.Port)
	}
	return fmt.Sprint(text, " on port ", s.Port)
}
