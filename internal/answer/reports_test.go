package answer_test

import (
	"strconv"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// attack returns a report in which an actor targets a sector and a country, if they are given.
func attack(actor, sector, country, when string) storetest.Report {
	r := storetest.NewReport(actor+" hit "+sector+" "+country+" "+when+".", "It deployed SLATEFINCH.", "SLATEFINCH runs PowerShell and calls relay.example.")
	who := r.Entity(intel.Actor, actor)
	for kind, name := range map[intel.EntityKind]string{intel.Sector: sector, intel.Country: country} {
		if name != "" {
			r.Relate(who, intel.Targets, r.Entity(kind, name), "hit")
		}
	}
	return r
}

func TestSectorPlaceAndPeriodMustHoldInOneReport(t *testing.T) {
	each(t, func(t *testing.T, b base) {
		wren := attack("Copper Wren", "Energy", "Poland", "").Dated(2023)
		malware := wren.Entity(intel.Malware, "SLATEFINCH")
		wren.Relate(wren.Entities[0].ID, intel.Uses, malware, "deployed")
		wren.Relate(malware, intel.Uses, wren.Technique("T1059.001", "PowerShell"), "runs")
		wren.Relate(wren.Indicator(intel.DomainName, "relay.example"), intel.Indicates, malware, "calls")
		origin := storetest.NewReport("Copper Wren works from Chile.")
		origin.Relate(origin.Entity(intel.Actor, "Copper Wren"), intel.OriginatesFrom, origin.Entity(intel.Origin, "Chile"), "works")
		for _, r := range []storetest.Report{
			wren, origin.Dated(2020), uses("Copper Wren", "OTHERFINCH"),
			attack("Late Lark", "Energy", "Germany", "in March 2023").Dated(2024), attack("Old Owl", "Energy", "France", "in 2015").Dated(2023),
			attack("Far Finch", "Energy", "Chile", "").Dated(2023), attack("Undated Tern", "Energy", "Spain", ""),
			attack("Split Swift", "Energy", "", "").Dated(2023), attack("Split Swift", "", "Poland", "").Dated(2023),
		} {
			r.Add(t, b.store)
		}
		b.gives("who hit European energy?", "Copper Wren", "Late Lark", "Old Owl", "Undated Tern")
		b.gives("which groups attacked energy companies in the EU last year", "Copper Wren", "Late Lark")
		b.gives("who targeted the energy sector in France or Chile before 2020", "Old Owl")
		b.gives("which European countries did split swift target?", "Poland")
		b.gives("what malware did Copper Wren use against Poland?", "SLATEFINCH")
		b.gives("which groups are Chilean?", "Copper Wren")
		b.gives("which Chilean groups target Europe?", "Copper Wren")
		b.gives("what malware do Chilean groups use?", "SLATEFINCH", "OTHERFINCH")
		b.gives("which countries does Chile target?", "Poland")
		equal(t, "whose it is", b.best("is relay[.]example malicious?").Detail, "attacker's, tied to SLATEFINCH")
		b.gives("what infrastructure does Copper Wren use?", "relay.example")
		b.gives("who uses relay[.]example?", "Copper Wren")
		b.gives("have we seen the domain RELAY[.]example?", "Yes")
		b.gives("have we seen 203.0.113[.]9?")
		b.gives("does Split Swift target Polish energy?")
		b.gives("who hit both Poland and Germany?")
		b.gives("who hit Poland or energy?")
		b.gives("who hit Poland or uses SLATEFINCH?")
		b.gives("who hit European energy in 2015 and 2024?")
		b.gives("who hit European energy between 2015 and 2022?", "Old Owl")
		equal(t, "reports in 2023", b.best("how many reports mention Copper Wren in 2023?").Text, "1")

		reply := b.ask("who hit Polish or Spanish energy in 2023, and how?")
		equal(t, "who", texts(reply.Answers), []string{"Copper Wren"})
		equal(t, "how", texts(reply.Answers[0].How), []string{"SLATEFINCH", "PowerShell (T1059.001)"})
		equal(t, "the note", reply.Note, "Left out for want of a date: 1 report. Ask without the period to see all.")
	})
}

func TestMalwareAnswersWhoWhereNoActorIsNamed(t *testing.T) {
	each(t, func(t *testing.T, b base) {
		named, nameless := attack("Cozy Bear", "Energy", "", ""), storetest.NewReport("REDFINCH hit Energy.")
		named.Relate(named.Entity(intel.Malware, "SLATEFINCH"), intel.Targets, named.Entities[1].ID, "hit")
		nameless.Relate(nameless.Entity(intel.Malware, "REDFINCH"), intel.Targets, nameless.Entity(intel.Sector, "Energy"), "hit")
		named.Add(t, b.store)
		nameless.Add(t, b.store)
		b.gives("who hit energy?", "APT29", "REDFINCH")
		b.gives("which groups hit energy?", "APT29")
		equal(t, "the report's name for it", b.best("who hit energy?").Detail, "reported as Cozy Bear")
	})
}

func TestNicknamesAndExclusions(t *testing.T) {
	each(t, func(t *testing.T, b base) {
		wren := uses("Copper Wren", "SLATEFINCH", "It ran REDFINCH and exploited CVE-2021-34523.")
		wren.Relate(wren.Entities[0].ID, intel.Uses, wren.Entity(intel.Malware, "REDFINCH"), "ran")
		wren.Relate(wren.Entities[0].ID, intel.Exploits, wren.Entity(intel.Vulnerability, "CVE-2021-34523"), "exploited")
		wren.Add(t, b.store)
		uses("Copper Moth", "SLATEFINCH").Add(t, b.store)
		b.gives("who exploits ProxyShell?", "Copper Wren")
		b.gives("who exploits Log4Shell?")
		b.gives("which groups use SLATEFINCH but not REDFINCH?", "Copper Moth")
		b.gives("who uses SLATEFINCH but doesn't exploit proxy shell?", "Copper Moth")
		b.gives("what malware does Copper Wren use but not Copper Moth?", "REDFINCH")
		b.gives("which groups use SLATEFINCH but not in Poland?")
		b.gives("which groups do not use REDFINCH?")
	})
}

func TestAStrayClaimGivesNoSecondOrigin(t *testing.T) {
	each(t, func(t *testing.T, b base) {
		for i, country := range []string{"Chile", "Chile", "Chile", "Peru"} {
			r := storetest.NewReport("Copper Wren works from "+country+".", padding(strconv.Itoa(i)+"x"))
			r.Relate(r.Entity(intel.Actor, "Copper Wren"), intel.OriginatesFrom, r.Entity(intel.Origin, country), "works")
			if country == "Peru" {
				r.Relations[0].Firmness = intel.Possible
			}
			r.Add(t, b.store)
		}
		b.gives("where is Copper Wren from?", "Chile")
		b.gives("which groups are from Chile?", "Copper Wren")
		b.gives("which groups are from Peru?")
		b.gives("is Copper Wren from Peru?")
	})
}

func TestConfidenceGrowsWithIndependentReportsAlone(t *testing.T) {
	each(t, func(t *testing.T, b base) {
		const question = "who uses SLATEFINCH?"
		uses("Copper Wren", "SLATEFINCH", padding("a")).Add(t, b.store)
		one := b.best(question)
		uses("Copper Wren", "SLATEFINCH", padding("a"), "Reposted.").Add(t, b.store)
		equal(t, "with a near-copy", []any{b.best(question).Confidence, b.best(question).Reports}, []any{one.Confidence, 1})
		hedged := uses("Copper Moth", "SLATEFINCH")
		hedged.Relations[0].Firmness = intel.Possible
		hedged.Add(t, b.store)
		uses("Copper Wren", "SLATEFINCH", padding("b")).Add(t, b.store)
		if all := b.ask(question).Answers; all[0].Confidence <= one.Confidence || all[0].Reports != 2 || all[1].Confidence >= one.Confidence {
			t.Errorf("one report gave %v, and then %+v", one.Confidence, all)
		}
	})
}

func TestRulingsJoinNamesAndClearanceHides(t *testing.T) {
	each(t, func(t *testing.T, b base) {
		secret := uses("Copper Moth", "REDFINCH")
		secret.Document.TLP = intel.TLPRed
		secret.Add(t, b.store)
		uses("Copper Wren", "SLATEFINCH").Add(t, b.store)
		b.write(func(tx *store.Tx) error {
			_, err := tx.Rule(t.Context(), b.viewer, intel.Ruling{Kind: intel.Actor, A: "Copper Wren", B: "Copper Moth", Verdict: intel.Same, TLP: intel.TLPRed}, nil)
			return err
		})
		b.gives("what malware does Copper Wren use?", "SLATEFINCH", "REDFINCH")
		b.gives("what is Copper Wren also called?", "Copper Moth")
		b.as(intel.TLPAmber).gives("what malware does Copper Wren use?", "SLATEFINCH")
		b.as(intel.TLPAmber).gives("what is Copper Wren also called?")
		b.as(intel.TLPGreen).gives("have we seen REDFINCH?")

		b.judge("who uses REDFINCH and SLATEFINCH?", "Copper Wren", intel.Right)
		b.judge("what is Copper Wren also called?", "Copper Moth", intel.Right)
		logged := func(b base) (n int) {
			check(t, b.store.Read(t.Context(), b.viewer, func(v *store.View) error {
				log, err := v.Feedback(t.Context())
				n = len(log)
				return err
			}))
			return n
		}
		equal(t, "verdicts for red and amber", []int{logged(b), logged(b.as(intel.TLPAmber))}, []int{2, 0})
	})
}

func TestGradesAndFeedbackMoveAnswers(t *testing.T) {
	each(t, func(t *testing.T, b base) {
		const question = "who uses SLATEFINCH?"
		wren, moth := uses("Copper Wren", "SLATEFINCH", "Copper Wren deployed OTHERFINCH too."), uses("Copper Moth", "SLATEFINCH")
		wren.Relate(wren.Entities[0].ID, intel.Uses, wren.Entity(intel.Malware, "OTHERFINCH"), "too")
		wren.Document.Publisher, moth.Document.URL = "Heron Labs", "https://blog.rumours.example/post"
		wren.Add(t, b.store)
		moth.Add(t, b.store)
		b.grade("rum-ours.example", "E")
		equal(t, "a look-alike's grade", b.ask(question).Answers[1].Confidence, b.best(question).Confidence)
		b.grade("rumours.example", "D")
		equal(t, "with one site doubted", b.best(question).Text, "Copper Wren")
		b.grade("heron labs", "E")
		equal(t, "with the other doubted more", b.best(question).Text, "Copper Moth")

		before := b.best("who uses OTHERFINCH?").Confidence
		b.judge(question, "copper wren", intel.Wrong)
		b.gives("Who uses Slatefinch", "Copper Moth")
		if after := b.best("who uses OTHERFINCH?").Confidence; after >= before {
			t.Errorf("a wrong answer took its source's other claim from %v to %v", before, after)
		}
		b.judge(question, "Copper Wren", intel.Undone)
		b.gives(question, "Copper Moth", "Copper Wren")
		equal(t, "once undone", b.best("who uses OTHERFINCH?").Confidence, before)
	})
}
