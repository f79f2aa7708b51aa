package intel

// ObservableKind says what sort of value an observable is.
type ObservableKind string

// The kinds of observable. IPv4 and IPv6 include CIDR ranges.
const (
	IPv4        ObservableKind = "ipv4"
	IPv6        ObservableKind = "ipv6"
	DomainName  ObservableKind = "domain"
	URL         ObservableKind = "url"
	Email       ObservableKind = "email"
	File        ObservableKind = "file"
	Directory   ObservableKind = "directory"
	RegistryKey ObservableKind = "registry-key"
	Mutex       ObservableKind = "mutex"
	Wallet      ObservableKind = "wallet"
	Certificate ObservableKind = "certificate"
)

// Role says whose an observable is.
type Role string

// The roles. Only the attacker's observables are indicators. Citations and
// benign values are set aside; the others are kept as context.
const (
	RoleAttacker Role = "attacker"
	RoleVictim   Role = "victim"
	// RoleService is a legitimate host or program that the attacker abused.
	RoleService  Role = "abused-service"
	RoleCitation Role = "citation"
	RoleBenign   Role = "benign"
	// RoleUnknown is a value for which the text does not say.
	RoleUnknown Role = "unknown"
)

// HashKind names a digest.
type HashKind string

// The digests. An imphash and an authentihash describe a file but do not identify its bytes.
const (
	MD5          HashKind = "md5"
	SHA1         HashKind = "sha1"
	SHA256       HashKind = "sha256"
	SHA512       HashKind = "sha512"
	Imphash      HashKind = "imphash"
	Authentihash HashKind = "authentihash"
)

// FileHashes lists the digests that identify a file, in order of preference.
func FileHashes() []HashKind { return []HashKind{SHA256, SHA512, SHA1, MD5} }

// An Observable is an address, file or other technical value in a report.
type Observable struct {
	Finding
	Kind ObservableKind `json:"kind"`
	// Value is whole and refanged, with hosts in lower-case ASCII. For a file it
	// is the preferred hash, or else the path or name; for a certificate, its hash.
	Value string `json:"value"`
	Role  Role   `json:"role"`
	// Why gives the grounds for the role.
	Why string `json:"why"`
	// Indicator says that the value is the attacker's and specific enough to detect or block.
	Indicator bool `json:"indicator"`
	// Unverified says that the value stands only in text that OCR read, and may be misread.
	// Whatever its role, it is then no Indicator: people should see it, and machines not act on it.
	Unverified bool `json:"unverified,omitempty"`
	// OnlyHere says that an analyst rejected the value for this report alone.
	OnlyHere bool `json:"only_here,omitempty"`
	// File is set for the kinds File and Certificate.
	File *FileDetails `json:"file,omitempty"`
	// Currency is set for the kind Wallet.
	Currency string `json:"currency,omitempty"`
}

// FileDetails holds what a report says of one file. Any field may be empty.
type FileDetails struct {
	Name      string              `json:"name,omitempty"`
	Directory string              `json:"directory,omitempty"`
	Hashes    map[HashKind]string `json:"hashes,omitempty"`
}

// RuleLanguage names the language of a detection rule.
type RuleLanguage string

// The rule languages. Snort covers Suricata's rules too.
const (
	YARA  RuleLanguage = "yara"
	Sigma RuleLanguage = "sigma"
	Snort RuleLanguage = "snort"
)

// A Rule is a detection rule that the report prints. One that OCR read is set aside.
type Rule struct {
	Finding
	Language RuleLanguage `json:"language"`
	Name     string       `json:"name"`
	// Text is the rule as it stands in the report, with the imports and helper rules that it needs.
	Text string `json:"text"`
}
