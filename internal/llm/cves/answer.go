package cves

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/llm/schema"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// An Answer is an operator as a model writes it.
type Answer struct {
	Affected    []Product       `json:"affected"`
	Settings    []string        `json:"settings"`
	Manipulates []string        `json:"manipulates"`
	Access      vuln.Access     `json:"access"`
	Privileges  vuln.Privileges `json:"privileges"`
	UserAction  bool            `json:"user_action"`
	Gains       []Gain          `json:"gains"`
}

// A Product is one alternative of what is affected.
type Product struct {
	Vendor  string `json:"vendor"`
	Product string `json:"product"`
	Exactly string `json:"exactly"`
	From    string `json:"from"`
	Through string `json:"through"`
	Before  string `json:"before"`
}

// A Gain is what the attacker gets, with the words that say so.
type Gain struct {
	Gain  vuln.Gain `json:"gain"`
	Quote string    `json:"quote"`
}

const (
	mostProducts, mostItems = 12, 4
	longestName             = 80
	longestQuote            = 120
)

func shape() schema.Schema {
	name := schema.Text(longestName)
	var product []schema.Field
	for _, key := range []string{"vendor", "product", "exactly", "from", "through", "before"} {
		product = append(product, schema.With(key, name))
	}
	return schema.Object(
		schema.With("affected", schema.List(mostProducts, schema.Object(product...))),
		schema.With("settings", schema.List(mostItems, name)),
		schema.With("manipulates", schema.List(mostItems, name)),
		schema.With("access", schema.OneOf(vuln.Network, vuln.Adjacent, vuln.Local, vuln.Physical)),
		schema.With("privileges", schema.OneOf(vuln.NoPrivileges, vuln.User, vuln.Admin)),
		schema.With("user_action", schema.Boolean),
		schema.With("gains", schema.List(mostItems, schema.Object(schema.With("gain", schema.OneOf(vuln.Gains()...)), schema.With("quote", schema.Text(longestQuote))))),
	)
}

func (p Product) affected() vuln.Affected {
	return vuln.Affected{Vendor: p.Vendor, Product: p.Product, Range: vuln.Range{Version: p.Exactly, StartIncluding: p.From, EndIncluding: p.Through, EndExcluding: p.Before}}
}

// AnswerOf returns what a model should say of an operator's description.
func AnswerOf(o *vuln.Operator) Answer {
	a := Answer{
		Affected: []Product{}, Settings: append([]string{}, o.Settings...), Manipulates: append([]string{}, o.Manipulates...),
		Access: o.Access, Privileges: o.Privileges, UserAction: o.UserAction, Gains: []Gain{},
	}
	for _, p := range o.Affected[:min(len(o.Affected), mostProducts)] {
		a.Affected = append(a.Affected, Product{p.Vendor, p.Product, p.Version, cmp.Or(p.StartIncluding, p.StartExcluding), p.EndIncluding, p.EndExcluding})
	}
	for _, gain := range o.Gains {
		a.Gains = append(a.Gains, Gain{gain, quoteFor(o, gain)})
	}
	return a
}

// quoteFor takes the description's words on the outcome for a gain that a user set, as that has no evidence.
func quoteFor(o *vuln.Operator, gain vuln.Gain) string {
	if i := slices.IndexFunc(o.Evidence, func(s vuln.Support) bool { return s.Value == string(gain) && len(s.Quotes) > 0 }); i >= 0 {
		return o.Evidence[i].Quotes[0].Text
	}
	const outcome prose.Cues = "allow*|lead*|result*|cause*|can|could"
	const fewWords = 10
	words := slices.Collect(prose.Words(o.Description, intel.Span{End: len(o.Description)}))
	if len(words) == 0 {
		return ""
	}
	words = words[max(0, slices.IndexFunc(words, func(w intel.Span) bool { return prose.NewPhrase(o.Description[w.Start:w.End]).Has(outcome) })):]
	return strings.Join(strings.Fields(o.Description[words[0].Start:words[min(len(words), fewWords)-1].End]), " ")
}
