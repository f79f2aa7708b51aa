package mention

// A Class joins words that say the same of a name beside them, so that the models need not meet each one.
type Class string

// The classes.
const (
	MalwareNoun  Class = "MALWARE"
	ToolNoun     Class = "TOOL"
	ActorNoun    Class = "ACTOR"
	CampaignNoun Class = "CAMPAIGN"
	NamingVerb   Class = "NAMING"
	Comparison   Class = "COMPARISON"
	Past         Class = "PAST"
	Number       Class = "NUMBER"
	Function     Class = "FUNCTION"

	variantNoun      Class = "VARIANT"
	organisationNoun Class = "ORGANISATION"
	partNoun         Class = "PART"
	useVerb          Class = "USE"
	attackVerb       Class = "ATTACK"

	place       Class = "PLACE"
	publisher   Class = "PUBLISHER"
	commonplace Class = "COMMONPLACE"
)

func classOf(word string) Class {
	switch word {
	case "malware", "ransomware", "backdoor", "backdoors", "trojan", "trojans", "rat", "rats", "stealer", "stealers", "infostealer", "loader",
		"loaders", "downloader", "dropper", "botnet", "botnets", "bot", "implant", "implants", "worm", "wiper", "rootkit", "bootkit", "spyware",
		"keylogger", "miner", "cryptominer", "banker", "webshell", "ek", "crypter", "raas", "maas", "adware", "skimmer", "locker", "virus", "stalkerware",
		"surveillanceware", "clipper":
		return MalwareNoun
	case "tool", "tools", "toolkit", "utility", "utilities", "framework", "kit", "scanner", "toolset":
		return ToolNoun
	case "group", "groups", "gang", "gangs", "apt", "actor", "actors", "crew", "cluster", "adversary", "adversaries", "hackers", "attackers",
		"attacker", "operators", "affiliates", "affiliate", "syndicate", "collective":
		return ActorNoun
	case "campaign", "campaigns", "operation":
		return CampaignNoun
	case "variant", "variants", "family", "families", "sample", "samples", "payload", "payloads", "strain", "strains", "infection", "infections":
		return variantNoun
	case "dubbed", "dub", "named", "called", "call", "calling", "known", "tracked", "track", "tracks", "tracking", "referred", "refer", "refers",
		"codenamed", "aka", "designated", "alias", "aliases", "moniker", "nicknamed", "termed":
		return NamingVerb
	case "similar", "similarly", "similarities", "unlike", "like", "such", "compared", "resembles", "resemble", "reminiscent", "other", "others",
		"example", "instance", "infamous", "notorious", "popular":
		return Comparison
	case "previous", "previously", "past", "historically", "earlier", "formerly", "prior", "ago", "older":
		return Past
	case "company", "firm", "bank", "ministry", "department", "university", "agency", "inc", "corp", "corporation", "ltd", "provider", "hospital",
		"manufacturer", "giant", "maker", "vendor", "airport", "airlines", "city", "college", "council", "embassy", "commission", "authority",
		"institute", "committee":
		return organisationNoun
	case "file", "files", "function", "functions", "class", "service", "task", "folder", "directory", "key", "mutex", "account", "process",
		"command", "technique", "export", "value", "api", "method", "string", "parameter", "variable", "field", "library", "protocol", "algorithm":
		return partNoun
	case "used", "uses", "using", "use", "deploy", "deploys", "deployed", "deploying", "drop", "drops", "dropped", "dropping", "deliver",
		"delivers", "delivered", "delivering", "install", "installs", "installed", "download", "downloads", "downloaded", "distribute",
		"distributes", "distributed", "distributing", "leveraged", "leverages", "leveraging", "spread", "spreading":
		return useVerb
	case "targeted", "targeting", "targets", "attacked", "breached", "breach", "compromised", "hacked", "hit", "against", "victim", "victims",
		"attack", "attacks", "affected", "impacted", "suffered", "stolen", "disrupted", "incident", "intrusion":
		return attackVerb
	case "the", "a", "an", "this", "that", "these", "those", "it", "its", "we", "our", "they", "their", "in", "on", "at", "of", "to", "for", "by",
		"with", "from", "and", "or", "as", "if", "is", "are", "was", "were", "when", "while", "after", "once", "however", "there", "you", "but":
		return Function
	}
	return ""
}
