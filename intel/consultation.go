package intel

// MethodLLM is the method of each finding that only a language model made.
const MethodLLM = "language-model"

// A Consultation tells how a language model helped with one report, question or CVE.
type Consultation struct {
	Model string `json:"model"`
	// Requests and the tokens count what the answers cost when they were first given, so a cache does not change them.
	Requests     int `json:"requests"`
	PromptTokens int `json:"prompt_tokens"`
	AnswerTokens int `json:"answer_tokens"`
	// Failure says why the model's part is missing or incomplete.
	Failure string `json:"failure,omitempty"`
	// Claims holds what the model said and the checks refused. None of it is a finding.
	Claims []RefusedClaim `json:"refused_claims,omitempty"`
}

// A RefusedClaim is a model's word that the text does not bear out, and so has no evidence.
type RefusedClaim struct {
	// Kind is what was claimed, such as "malware", "technique" or "quotation".
	Kind  string `json:"kind"`
	Claim string `json:"claim"`
	// SetAside is the reason.
	SetAside string `json:"set_aside"`
}
