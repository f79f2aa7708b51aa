package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/version"
)

func newCVECorrect() *cobra.Command {
	var flags importFlags
	var note string
	var undo bool
	command := &cobra.Command{
		Use:   "correct [flags] CVE",
		Short: "Correct a stored operator for good",
		Long: `Correct fields of a stored operator. They stay as you set them when its records
change, and the other fields go on following the records.

A list replaces the whole of the old one, and "" empties it.`,
		Example: `  dossier cve correct CVE-2024-3400 --gains code-execution --as-root --note "confirmed in the advisory"
  dossier cve correct CVE-2024-3400 --affected 'Palo Alto Networks|PAN-OS|>= 11.1, < 11.1.2-h3'
  dossier cve correct CVE-2024-3400 --undo`,
		Args: takes(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			correction, err := correctionIn(command.Flags())
			switch {
			case err != nil:
				return err
			case undo == (*correction != vuln.Correction{}):
				return errors.New("give either the fields to correct, or --undo")
			case undo:
				correction = nil
			}
			query := queryFlags{baseFlags: flags.baseFlags}
			return query.with(command.Context(), false, func(base *dossier.Base) error {
				o, err := base.CorrectCVE(command.Context(), args[0], correction, note)
				if err != nil {
					return err
				}
				return printer(flags.style, "", summary.WriteOperator)(o)
			})
		},
	}
	flags.register(command)
	set := command.Flags()
	set.StringArray("affected", nil, "a product, as `VENDOR|PRODUCT|VERSIONS|PLATFORMS`, of which only the product is needed; may be repeated")
	set.StringSlice("settings", nil, "the `settings` that must all be in force")
	set.String("access", "", "the `access` needed: network, adjacent, local or physical")
	set.String("privileges", "", "the `privileges` needed: none, user or admin")
	set.Bool("user-action", false, "a victim must act; --user-action=false says that none must")
	set.StringSlice("manipulates", nil, "the `names` of what the attacker acts on")
	set.StringSlice("gains", nil, "the `gains`, such as code-execution,data-read")
	set.Bool("as-root", false, "the attacker's code runs with the highest rights")
	set.String("cvss3", "", "the CVSS 3 `vector`, which also sets access, privileges and user action")
	set.StringSlice("cwe", nil, "the CWE `ids`")
	set.StringSlice("techniques", nil, "the ATT&CK `ids`")
	set.StringVar(&note, "note", "", "why, as a `text` that is kept with the correction")
	set.BoolVar(&undo, "undo", false, "take back all corrections of the CVE")
	return command
}

// given returns a flag's value as convert makes it, or nil if the flag was not given.
func given[T, R any](set *pflag.FlagSet, name string, get func(string) (T, error), convert func(T) R) *R {
	if !set.Changed(name) {
		return nil
	}
	value, _ := get(name) // The flag is of this type.
	return new(convert(value))
}

// spelled returns a function that cleans a word and gives it a type.
func spelled[T ~string](fold func(string) string) func(string) T {
	return func(word string) T { return T(fold(strings.TrimSpace(word))) }
}

// allSpelled is like spelled, for a list. It leaves out empty words.
func allSpelled[T ~string](fold func(string) string) func([]string) []T {
	return func(words []string) []T {
		all := []T{}
		for _, word := range words {
			if value := spelled[T](fold)(word); value != "" && !slices.Contains(all, value) {
				all = append(all, value)
			}
		}
		return all
	}
}

func correctionIn(set *pflag.FlagSet) (*vuln.Correction, error) {
	same := func(b bool) bool { return b }
	names, ids := allSpelled[string](strings.TrimSpace), allSpelled[string](strings.ToUpper)
	c := &vuln.Correction{
		Settings:    given(set, "settings", set.GetStringSlice, names),
		Access:      given(set, "access", set.GetString, spelled[vuln.Access](strings.ToLower)),
		Privileges:  given(set, "privileges", set.GetString, spelled[vuln.Privileges](strings.ToLower)),
		UserAction:  given(set, "user-action", set.GetBool, same),
		Manipulates: given(set, "manipulates", set.GetStringSlice, names),
		Gains:       given(set, "gains", set.GetStringSlice, allSpelled[vuln.Gain](strings.ToLower)),
		AsRoot:      given(set, "as-root", set.GetBool, same),
		CVSS3:       given(set, "cvss3", set.GetString, strings.TrimSpace),
		CWE:         given(set, "cwe", set.GetStringSlice, ids),
		Techniques:  given(set, "techniques", set.GetStringSlice, ids),
	}
	if products := given(set, "affected", set.GetStringArray, names); products != nil {
		c.Affected = &[]vuln.Affected{}
		for _, text := range *products {
			alternatives, err := parseAffected(text)
			if *c.Affected = append(*c.Affected, alternatives...); err != nil {
				return nil, err
			}
		}
	}
	return c, c.Check()
}

// parseAffected reads "PRODUCT", or "VENDOR|PRODUCT" with versions and platforms after it.
func parseAffected(text string) (all []vuln.Affected, err error) {
	if !strings.Contains(text, "|") {
		text = "|" + text
	}
	parts := strings.Split(text+"||", "|")
	a := vuln.Affected{Vendor: strings.TrimSpace(parts[0]), Product: strings.TrimSpace(parts[1])}
	a.Platforms = allSpelled[string](strings.TrimSpace)(strings.Split(parts[3], ","))
	ranges := []vuln.Range{{}}
	if strings.TrimSpace(parts[2]) != "" {
		ranges = version.Ranges(parts[2])
	}
	if ranges == nil {
		return nil, fmt.Errorf("the versions %q are unclear: write them as \"2.0\", \"< 2.4\" or \">= 2.0, <= 2.3\"", parts[2])
	}
	for _, a.Range = range ranges {
		all = append(all, a)
	}
	return all, nil
}
