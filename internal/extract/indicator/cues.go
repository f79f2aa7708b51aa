package indicator

import "github.com/dossier-cti/dossier/internal/prose"

// Words that say whose a value is.
const (
	// attackCues tie a value in their sentence to the attack.
	attackCues prose.Cues = "c2|c2s|c c|cnc|cc|command and control|command control|malicious|malware|attacker*|adversar*|actor|actors|intruder*|" +
		"phish*|smish*|payload*|beacon*|exfiltrat*|backdoor*|implant*|dropper*|loader*|downloader*|stealer*|trojan*|rat|bot|botnet*|" +
		"ransom*|skimmer*|miner|webshell*|shell|stager*|stage|lure*|fake|fraud*|scam*|rogue|typosquat*|look alike|lookalike|spoofed|" +
		"stolen|exploit*|infect*|drops|dropped|downloads|downloaded|fetch*|retriev*|connects|contacts|communicat*|calls home|" +
		"callback*|redirect*|persistence|hard coded|hardcoded|ioc|iocs|indicator*|block|blocked|blocklist|sample|samples|spam*"
	// hostileNames call the very next value the attacker's.
	hostileNames prose.Cues = "c2|c c|cnc|command and control|malicious|attacker controlled|actor controlled|phishing|fake|fraudulent|rogue"
	plantingCues prose.Cues = "copies itself|installs itself|saves itself|hides|creates|writes"
	// hostCues show that a dotted name is a host's.
	hostCues prose.Cues = "domain|domains|subdomain*|c2|c c|cnc|hostname*|site|sites|website*|server|servers|resolv*|dns|registered|" +
		"connects to|contacts|beacon*|hosted"
	// addressCues show that the author presents an IP address, where a pasted log would only hold one.
	addressCues    prose.Cues = "ip|ips|address*|resolv*|server*|host*|traffic|connection*|infrastructure|port|from|to"
	targetListCues prose.Cues = "target|targets|targeted|targeting|victims|banks|whitelist*|allowlist*|blocks access|block access|monitors|exclu*|" +
		"security vendor*|antivirus|providers|services such as"
	spoofCues prose.Cues = "claiming to be|claims to be|appear to be|appears to be|appear to come|appears to come|purport*|spoof*|forged"
	// citationCues point the reader to a link.
	citationCues prose.Cues = "see|read|more information|more details|learn more|more at|details|available|reference*|source|sources|published|" +
		"blog|article|paper|advisory|documentation|described|reported|according|visit our|please visit|follow us|accessed|retrieved on|questions|" +
		"contact us|inquiries|enquiries|our|report suspicious|report incidents|to report|subscribe|copyright|rights reserved"
	// benignBefore ends the words just before a harmless value.
	benignBefore prose.Cues = "legitimate|legit|benign|official|genuine|real|clean|harmless|mimic*|imitat*|impersonat*|spoofs|spoofing|" +
		"masquerad*|resembl*|posing as|pretending to be|typosquat of|instead of|similar to|sinkholed to|our sinkhole|from its website|vendor s website"
	denialCues  prose.Cues = "not malicious|non malicious|false positive*|not an indicator|not an ioc|do not block|should not be blocked"
	probeCues   prose.Cues = "connectivity|internet connection|internet access"
	benignAfter prose.Cues = "is legitimate|is benign|is a legitimate|is the legitimate|is a benign|a legitimate|which is a legitimate|" +
		"legitimate|benign|clean|is clean|is harmless|a popular|is a popular|a free"
	// tamperedCues turn a legitimate name back into the attacker's file.
	tamperedCues prose.Cues = "trojani*|backdoored|malicious|modified|patched|infected|masquerad*|disguis*|mimic*|impersonat*|posing|fake|looking"
	victimBefore prose.Cues = "victim|victims|victim s|target s|targeted|recipient*|belonging to the victim"
	// ownBefore is how those who write up their own incident speak of its hosts.
	ownBefore    prose.Cues = "our|infected host|infected machine|infected workstation|infected computer|infected endpoint|affected|impacted|patient zero"
	victimLabels prose.Cues = "affected|impacted|infected host*|infected machine*|compromised account*|compromised user*|compromised mailbox*|impersonated"
	// victimListCues introduce a list of the sites that malware attacks, unless lookalikeCues show that the list imitates them.
	victimListCues prose.Cues = "these banks|following banks|targeted banks|targeted domains|targeted sites|targeted websites|target list|list of targets|targets these|targets the following"
	lookalikeCues  prose.Cues = "impersonat*|spoof*|mimic*|imitat*|typosquat*|registered|masquerad*|used|using|via"
	redirectCues   prose.Cues = "hosts file|redirect*|poison*"
	// The verdicts are whole cells of a row, and the columns are whole heads.
	benignVerdicts prose.Cues = "benign|clean|legitimate|false positive|not malicious|allowlisted|whitelisted"
	victimVerdicts prose.Cues = "victim|victim host|victim ip|victim address|victim domain|recipient"
	personColumns  prose.Cues = "user|username|user name|employee|to|rcpt to"
	logColumns     prose.Cues = "src|dst|src ip|dst ip|srcip|dstip|dest ip|client ip|local ip|local address"
	benignLabels   prose.Cues = "legitimate|benign|clean"
	doubtBefore    prose.Cues = "no evidence that|no indication that|no sign that"
	victimMail     prose.Cues = "sent to|addressed to|delivered to|received by|targeting|mailbox"
	// controlCues show that an address which data is sent to is the attacker's.
	controlCues     prose.Cues = "stolen|exfiltrat*|credentials|passwords|logs|data|ransom*|attacker*|collected|results"
	compromisedCues prose.Cues = "compromised|hacked|hijacked"
	// namingWords stand between a cue and its value: "the legitimate [web site at] example.com".
	namingWords prose.Cues = "the|a|an|s|its|their|at|as|of|is|was|named|called|web|site|sites|website|domain|domains|host|server|service|" +
		"url|address|ip|email|mail|file|binary|executable|program|application|tool|library|dll|windows|microsoft|signed|process|" +
		"md5|sha1|sha256|sha|1|256|hash|portal|page|company|bank|organization|organisation|login|" +
		"vpn|gateway|firewall|router|workstation|machine|account|public|external|sharing|cloud|storage|hosting|webmail|platform|provider"
	// serviceCues name what anyone can use. describingWords lead from a value to one, and exampleCues from one to a value.
	serviceCues prose.Cues = "cloud service*|cloud storage|cloud provider|file sharing|file hosting|sharing site*|sharing service*|url shorten*|link shorten*|" +
		"dynamic dns|ddns|dns provider|domain provider|hosting provider|hosting service|mail provider|email provider|email service|mail service|webmail service|" +
		"registrar|booking service|online service|online store|domain zone|subdomain zone"
	describingWords prose.Cues = "a|an|is|was|which|yet|another|free|public|popular|online|anonymous|well|known"
	exampleCues     prose.Cues = "services such as|services like|providers such as|providers like|sharing sites such as|sharing sites like|platforms such as|platforms like"

	sandboxPaths  prose.Cues = "file|files|sample|samples|analysis|search|submission"
	stateSuffixes prose.Cues = "gov|gob|gouv|go|mil|edu"
	systemKeys    prose.Cues = "currentversion|currentversion run|currentversion runonce|explorer run|currentversion winlogon|internet settings|" +
		"software microsoft|microsoft windows|currentcontrolset services|cryptography machineguid|control panel desktop|machine system|user environment"
	certificateCues prose.Cues = "certificate*|cert|thumbprint*|tls|ssl|x509"
	// otherHexCues name what has a hash's shape and is no file.
	otherHexCues prose.Cues = "ja3|ja3s|ja3 hash|ja3s hash|jarm|key|keys|key is|key of|iv|salt|password|passphrase|token|secret|serial|serial number|" +
		"guid|uuid|id|commit|nonce|seed|rich header|richpe|vhash|pehash|ntlm|ntlm hash|nt hash|password hash|cookie|transaction|txid|fingerprint"
)
