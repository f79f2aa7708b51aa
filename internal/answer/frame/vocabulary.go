package frame

import (
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A class is a part of speech.
type class int

const (
	filler class = iota
	asker
	auxiliary
	preposition
	conjunction
	exclusion
	// The classes from here on say something of a subject.
	verb
	noun
	// label is a noun that can only describe a name beside it.
	label
	// topic is a word that gives the intent.
	topic
	period
	name
	victim
)

// A token is a word or phrase of a question.
type token struct {
	class class
	// words is as typed.
	words prose.Phrase
	verb  Verb
	// role is that of every name beside a verb which is really a noun, as in "victims of".
	role   Role
	want   Want
	intent Intent
	period Period
	thing  Thing
}

type entry struct {
	token
	cues prose.Cues
}

// vocabulary lists the words that a frame accounts for. The longest phrase wins, and then the first.
func vocabulary() []entry {
	return append(append(grammar(), verbs()...), nouns()...)
}

func grammar() []entry {
	return []entry{
		{token{class: asker}, "who|whom|whose|what|whats|which|where|how|how many|number of|count|list|show|name|give|find|enumerate"},
		{token{class: auxiliary}, "is|are|was|were|be|been|being|do|does|did|has|have|had|can|should|gets|got"},
		{token{class: preposition}, "by|to|of|for|from|with|in|on|against|across|at|as|about|during|under|within|throughout|via"},
		{token{class: conjunction}, "and|or|and or|and how|as well as"},
		{token{class: exclusion}, "but not|and not|but do not|but does not|but did not|but don t|but doesn t|but didn t|and do not|and does not|and did not"},
		{token{class: filler}, "the|a|an|this|these|following|s|any|all|some|both|that|there|also|else|other|ever|yet|already|before|previously|so far|please|me|i|we|you|our|my|anyone|anybody|" +
			"anything|something|its|their|known|known to|known for|reportedly|believed to|thought to|said to|actively|commonly|typically|usually|often|most|mostly|" +
			"mainly|main|primary|top|common|different|distinct|unique|total|in total|exactly|specific|cyber|mitre|att ck|mitre att ck|in att ck|in mitre att ck|" +
			"according to mitre|according to att ck|according to mitre att ck|tell me|tell us|can you|could you|do you know|kind of|kinds of|sort of|type of|types of|" +
			"list of|in the wild|in attacks|in its attacks|in their attacks|state sponsored|nation state|state backed|malicious|stored|know|if|whether"},
		{token{class: topic, intent: Definition}, "id|att ck id|mitre id|technique id|describe|define|explain|mean|means|stand for|stands for|refer to|tell me about|know about|known about"},
		{token{class: topic, intent: Names}, "names|alias|aliases|aka|a k a|known as|called|tracked as|go by|goes by|synonym*|another name|other name|alternative names|" +
			"alternate names|same as|same group as|same actor as|same|same group|same actor"},
		{token{class: topic, intent: Reports}, "report|reports|articles|advisories|publications|sources"},
		{token{class: topic, intent: Products}, "affect|affects|affected|vulnerable|impacted|version|versions"},
		{token{class: topic, intent: Gains}, "attacker gain|attackers gain|attacker get|attacker do|attackers do|attacker achieve|impact of|consequence*|allow|allows|" +
			"allow an attacker to do|let an attacker do|give an attacker|lead to|gained"},
		{token{class: topic, intent: Severity}, "severe|severity|serious|bad|critical|dangerous|cvss|cvss score|cvss vector|base score|score"},
	}
}

func verbs() []entry {
	return []entry{
		{token{class: verb, verb: Target, role: Agent}, "victims|victim|victimology|targets of|target of"},
		{token{class: verb, verb: Use, role: Patient}, "users of"},
		{token{class: verb, verb: Vary, role: Patient}, "variants"},
		{token{class: verb, verb: Refine, role: Patient}, "sub techniques|subtechniques"},
		{token{class: verb, verb: Originate, role: Agent}, "origin|origins|country of origin|nationality"},
		{token{class: verb, verb: Use}, "use|uses|used|using|employ*|utili*|leverag*|abuse|abuses|abused|abusing|deploy*|rely on|relies on|relied on|make use of|makes use of|" +
			"made use of|achieve|achieves|establish|establishes|maintain|maintains|gain|gains|perform*|implement*"},
		{token{class: verb, verb: Target}, "target|targets|targeted|targeting|attack|attacks|attacked|attacking|hit|hits|hitting|strike|strikes|struck|" +
			"compromise|compromises|compromised|breach|breaches|breached|hack|hacks|hacked|go after|goes after|went after|gone after|going after|spy on|spies on|spied on|" +
			"threaten*|focus on|focuses on|focused on|active in|operate in|operates in|operating in"},
		{token{class: verb, verb: Exploit}, "exploit|exploits|exploited|exploiting|exploitation|weaponi*"},
		{token{class: verb, verb: Deliver}, "drop|drops|dropped|dropping|deliver|delivers|delivered|delivering|download|downloads|downloaded|downloading|" +
			"install|installs|installed|installing|distribut*|load|loads|loaded"},
		{token{class: verb, verb: Contact}, "contact|contacts|contacted|communicat*|connect|connects|talk|talks|beacon|beacons|call back|calls back"},
		{token{class: verb, verb: Behind}, "behind|responsible for|attributed|operates|operate|operated|run|runs|ran|conduct*|carry out|carried out|carries out|own|owns|owned|" +
			"control|controls|controlled|sponsor|sponsors|sponsored|backed"},
		{token{class: verb, verb: Originate}, "originat*|based|come from|comes from|came from|operate from|operates from|located"},
		{token{class: verb, verb: Mitigate}, "mitigate|mitigates|mitigated|mitigating|prevent*|counter|counters|countered|stop|stops|defend*|protect*|guard"},
		{token{class: verb, verb: Vary}, "variant of|derived from|based on"},
		{token{class: verb, verb: Refine}, "sub technique of|subtechnique of"},
		{token{class: verb, verb: Link}, "linked|associated|related|connected|tied|affiliated|belong*|involved|nexus|aligned|fall under|falls under|part of|exist|recommended|apply|applies"},
		{token{class: verb, verb: mention}, "mention*|seen|see|observed|reported|encountered|come across|appear*|discuss*|cover|covers|covering|talk about|talks about|contain*|reference*|heard of"},
	}
}

func nouns() []entry {
	return []entry{
		{token{class: noun, want: want(intel.Actor)}, "actor|actors|threat actor*|group|groups|threat group*|hacking group*|hacker group*|gang|gangs|apt|apts|crew|crews|" +
			"adversar*|attackers|hackers|intrusion set*"},
		{token{class: noun, want: want(intel.Campaign)}, "campaign|campaigns|operation|operations"},
		{token{class: noun, want: want(intel.Malware)}, "malware|malwares|family|families|strain|strains|payload|payloads|implants"},
		{token{class: noun, want: Software()}, "software|tool|tools|tooling|toolset|toolkit|arsenal"},
		{token{class: noun, want: Threats()}, "threat|threats"},
		{token{class: noun, want: Want{Technique}}, "technique|techniques|attack technique*|ttp|ttps|methods|procedures|tradecraft|behaviours|behaviors"},
		// Of an attacker, people say "tactics" for techniques.
		{token{class: noun, want: Want{Tactic, Technique}}, "tactic|tactics"},
		{token{class: noun, want: want(intel.Mitigation)}, "mitigation|mitigations|defences|defenses|countermeasure*|security controls"},
		{token{class: noun, want: want(intel.Vulnerability)}, "cve|cves|vulnerability|vulnerabilities|vuln|vulns|flaw|flaws|bug|bugs"},
		{token{class: noun, want: want(intel.Country, intel.Origin)}, "country|countries|nation|nations"},
		{token{class: noun, want: places()}, "region|regions|places|geographies"},
		{token{class: noun, want: want(intel.Sector)}, "sector|sectors|industry|industries|vertical|verticals"},
		{token{class: noun, want: want(intel.Organisation)}, "organisation*|organization*|orgs|company|companies|firms|entities|businesses|institutions|agencies"},
		{token{class: noun, want: want(intel.System)}, "platform|platforms|system|systems|operating system*|product|products|devices"},
		{token{class: noun, want: infrastructure()}, "infrastructure|c2|c2s|c c|cnc|server|servers|command and control server*|command and control infrastructure|" +
			"host|hosts|address|addresses|network indicators"},
		{token{class: noun, want: want(intel.IPv4, intel.IPv6)}, "ip|ips"},
		{token{class: noun, want: want(intel.DomainName)}, "domain|domains|domain name*|hostname*"},
		{token{class: noun, want: want(intel.URL)}, "url|urls"},
		{token{class: noun, want: want(intel.Email)}, "email address*|e mail address*"},
		{token{class: noun, want: want(intel.File)}, "hash|hashes|file|files|sample|samples"},
		{token{class: noun, want: want(intel.Mutex)}, "mutex|mutexes"},
		{token{class: noun, want: indicators()}, "ioc|iocs|indicator|indicators|indicators of compromise|observables"},
		// The graph does not know which malware is a backdoor.
		{token{class: label}, "ransomware|backdoor|trojan|rat|loader|stealer|botnet|worm|wiper|implant|framework|providers|exchanges|plants|facilities|users|operators|infrastructures|networks"},
	}
}
