package intel

// Interests are what a team defends. Reports that touch them rank first.
type Interests struct {
	Sectors   []string `json:"sectors" required:"false"`
	Countries []string `json:"countries" required:"false"`
	Products  []string `json:"products" required:"false"`
}

// A Ranked is a report with how much it touches the team's interests.
type Ranked struct {
	Entry
	// Score is the sum of its reasons' points.
	Score int `json:"score"`
	// Reasons starts with the weightiest.
	Reasons []RankReason `json:"reasons,omitempty"`
}

// A RankReason is one way in which a report touches one interest.
type RankReason struct {
	// Kind is "sector", "country" or "product", and Interest the name as it stands in the [Interests].
	Kind     string `json:"kind"`
	Interest string `json:"interest"`
	// Text says it in a few words, such as "targets Energy".
	Text   string `json:"text"`
	Points int    `json:"points"`
}
