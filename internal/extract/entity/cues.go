package entity

import (
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// Nouns that say what kind of thing a name beside them is.
const (
	malwareNouns prose.Cues = "malware|ransomware|backdoor|backdoors|trojan|rat|stealer|infostealer|loader|downloader|dropper|botnet|bot|" +
		"implant|worm|wiper|rootkit|bootkit|spyware|keylogger|miner|cryptominer|banker|webshell|web shell|exploit kit|ek|crypter|" +
		"malware family|remote access trojan|banking trojan|information stealer|android malware|raas|adware|skimmer|remote access tool"
	actorNouns prose.Cues = "group|gang|apt|apt group|threat actor|threat actors|actor|actors|threat group|hacking group|crew|" +
		"intrusion set|activity cluster|cluster|activity group|adversary|hackers|espionage group|cybercrime group"

	// namingVerbs introduce a name, perhaps a new one.
	namingVerbs prose.Cues = "dubbed|named|called|known as|tracked as|track as|tracks as|referred to as|refer to as|refers to as|we call|" +
		"codenamed|aka|a k a|dubbed as|named as|tracking as|we dub|are calling|re calling|designated|designated as"
	// namedParts are what else a sentence about malware gives names to.
	namedParts prose.Cues = "file|files|function|class|service|task|folder|key|mutex|user|account|process|command|technique|export|value"
	// equatingWords are all that may stand between two names of one thing.
	equatingWords prose.Cues = "aka|a k a|also known as|also called|also tracked as|also referred to as|also named|otherwise known as|" +
		"formerly|formerly known as|previously known as|formerly tracked as|previously tracked as|better known as|known as|tracked as|" +
		"also identified as|publicly known as|commonly known as|sometimes called|alias"

	// useVerbs give the name after them a part in the activity.
	useVerbs prose.Cues = "used|uses|using|deploy*|drop|drops|dropped|deliver*|install*|download*|execut*|ran|loads|loaded|launch*|" +
		"distribut*|leverag*|during|attributed to"

	// comparisonCues mark a name that stands beside the subject only as a likeness or example.
	comparisonCues prose.Cues = "similar to|similarities|unlike|like|such as|compared|resembl*|reminiscent|other|previous*|in the past|" +
		"historically|for example|for instance|e g|well known|infamous|notorious"
)

// introduces reports whether words lead up to a name: "dubbed", "we track this actor as".
func introduces(before prose.Phrase) bool {
	return before.EndsWith(namingVerbs) || before.EndsWith("as") && before.Has("track|tracks|tracking|refer to|refers to") && !before.EndsWith("such as|well as")
}

// kindNamedBy returns the kind that words name at their start or end, as tested by has.
func kindNamedBy(has func(prose.Cues) bool) intel.EntityKind {
	switch {
	case has(malwareNouns):
		return intel.Malware
	case has(actorNouns):
		return intel.Actor
	}
	return ""
}
