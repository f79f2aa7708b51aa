package victim

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/extract/stance"
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	posing   prose.Cues = stance.Posing + "|spoofs|spoofing|to be from"
	relaying prose.Cues = "route|routes|routed|routing|proxied|proxies|proxying|relayed|relays|relaying|tunneled|tunnelled|tunnels|bounced|bounces"
	// defenders follow a nationality. Ministries and agencies are not among them, as they also sponsor attacks.
	defenders prose.Cues = "national cyber|cyber security cent*|cybersecurity cent*|cyber security agency|cybersecurity agency|center for cyber*|centre for cyber*|cert|computer emergency|response team|" +
		"police|federal police|national police|law enforcement|security firm|security vendor|security company|cybersecurity firm|cybersecurity company|security researcher*"
	helping prose.Cues = stance.Helping + "|thank*|investigated|the investigation|published|discovered|responded"
)

// undisturbed reports whether a cue's hold lasts through the words that follow it.
func undisturbed(gap wording.Words) bool {
	const reach = 8
	return len(gap) <= reach && !gap.Has("aim", "strike", "victim", "people")
}

// isImpersonated reports whether the words before a name have the attacker pose as it.
func isImpersonated(lead wording.Words) bool {
	gap, ok := lead.Since(posing)
	return ok && undisturbed(gap) && !gap.Says(",|and|sent|to steal|to lure|to trick")
}

// isRelay reports whether the words around a name send traffic through it, be it through compromised machines.
func isRelay(lead, rest wording.Words) bool {
	const reach = 6
	if rest.Opens("as prox*|as relay*|as a proxy|as a relay|to relay|to proxy|to route") {
		return true
	}
	route, routed := lead.Since(relaying)
	gap, through := route.Since("through|via")
	if gap.Opens("compromised|hacked|infected") {
		gap = gap[1:]
	}
	return routed && through && len(route)-len(gap) <= reach && undisturbed(gap) && !gap.Has("to", "and")
}

// isResponder reports whether a name belongs to those who investigate, in a clause where nobody attacks them.
func isResponder(lead, rest wording.Words) bool {
	const reach = 10
	if lead.Reversed().First(reach).Has("aim", "strike", "victim") || rest.First(reach).Has("aim", "strike", "victim") && rest.First(reach).Says("was|were|been") {
		return false
	}
	if rest.Opens("s") {
		rest = rest[1:]
	}
	if rest.Opens(defenders) || rest.Opens("helped with|assisted with|assisted in") {
		return true
	}
	if firm, ok := rest.Since("a firm based in|a company based in"); ok && len(rest)-len(firm) <= 4 {
		return firm.Says(helping)
	}
	return (lead.Closes("based in|headquartered in") || rest.Opens("- based")) && !lead.Has("crew", "<actor>") && !rest.First(5).Has("crew", "<actor>") &&
		(lead.Says(helping) && lead.Says("thank*|researcher*|partner*") || rest.First(8).Says(helping))
}

// isHosting reports whether the words before a place, nearest first, put a server there that nobody is said to attack.
func isHosting(before wording.Words) bool {
	near := before.First(5)
	i := slices.IndexFunc(near, func(w wording.Word) bool { return w.Class == "host" })
	if i < 0 || !near[:i].Has("in") && !near[:i].Has("to") {
		return false
	}
	if before.At(i+1).Class == "<sector>" {
		return false
	}
	// What an attacker plants something on is a victim's server.
	if lead := before[i:].First(10); lead.First(4).Says("on|onto") && lead.Says("install*|deploy*|plant*|dropp*|implant*") && !lead.Has("talk") && !lead.Says("hosted|rented|own") {
		return false
	}
	for _, word := range before[i:].First(4) {
		switch word.Class {
		case "from", "via":
			return true
		case "aim", "strike", "victim", "flaw", "share":
			return false
		}
	}
	return true
}

// past reports whether the words before a mention, nearest first, date it to earlier activity.
func past(before wording.Words) bool {
	for i, word := range before {
		// These are stems: "this", "previously", "historically".
		switch word.Stem {
		case "now", "thi", "but", "recent", "recently":
			return false
		case "previousl", "historica":
			return before[max(0, i-4):i].Has("aim")
		}
	}
	return false
}
