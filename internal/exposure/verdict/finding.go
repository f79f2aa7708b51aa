package verdict

import (
	"cmp"
	"context"
	"slices"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/lazy"
	"github.com/dossier-cti/dossier/internal/parallel"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/version"
)

// A report is a scanner's verdict on one CVE.
type report struct {
	estate.Flaw
	label
	names []string
}

// readFindings makes the verdicts of every distinct finding.
func (j *judge) readFindings(ctx context.Context, assets []*estate.Asset) error {
	j.reports = map[*estate.Finding][]report{}
	var findings []*estate.Finding
	var checks []*estate.Check
	for _, a := range assets {
		for _, f := range a.Findings {
			if _, seen := j.reports[f]; !seen {
				j.reports[f], findings, checks = nil, append(findings, f), append(checks, f.Check)
			}
		}
	}
	entries, err := j.entriesOf(ctx, estate.Distinct(checks))
	upgrades := settleFindings(findings)
	for _, f := range findings {
		software, own := softwareOf(f), labelOf(f.Software)
		r := ruling{status: f.Status, why: f.Why, fixedIn: fixFrom(f.FixedIn, software.Version, "", version.Compare)}
		if r.fixedIn != "" {
			r.upgrade = upgrades[software]
		}
		for _, e := range entries[f.Check] {
			flaw := e.flaw(software, r)
			flaw.ReportedBy, flaw.Title = f.Scanner, cmp.Or(flaw.Title, f.Title)
			if f.ID != flaw.CVE && !slices.Contains(flaw.Aliases, f.ID) {
				flaw.Aliases = append(slices.Clip(flaw.Aliases), f.ID)
			}
			j.reports[f] = append(j.reports[f], report{flaw, own, e.names()})
		}
	}
	return err
}

// softwareOf lets the check stand for software that the scanner does not name, as one patch mends all its CVEs.
func softwareOf(f *estate.Finding) exposure.Software {
	s := f.Software
	s.Name, s.Check = cmp.Or(s.Name, f.Title, f.ID), s.Name == ""
	return s
}

// entriesOf returns an operator for each CVE of each check: the stored one, or else one made of the scanner's words.
func (j *judge) entriesOf(ctx context.Context, checks []*estate.Check) (map[*estate.Check][]*entry, error) {
	ids := map[*estate.Check][]string{}
	var all []string
	for _, c := range checks {
		if ids[c] = c.CVEs; len(c.CVEs) == 0 {
			ids[c] = []string{c.ID}
			if !vuln.IsCVE(c.ID) {
				stored, err := j.Store.FindCVE(ctx, c.ID)
				if err != nil {
					return nil, err
				} else if len(stored) > 0 {
					ids[c] = stored
				}
			}
		}
		all = append(all, ids[c]...)
	}
	all = estate.Distinct(all)
	if _, err := j.load(ctx, all); err != nil {
		return nil, err
	}
	isMissing := func(id string) bool { return j.entries[id] == nil }
	exploited, err := j.Store.Exploitation(ctx, slices.DeleteFunc(all, func(id string) bool { return !isMissing(id) }))
	if err != nil {
		return nil, err
	}
	entries := map[*estate.Check][]*entry{}
	for i, made := range parallel.Map(checks, func(c *estate.Check) (made []*entry) {
		var described *vuln.Operator
		for _, id := range ids[c] {
			e := j.entries[id]
			if e == nil {
				if described == nil {
					described = j.describe(c)
				}
				o := *described
				o.ID, o.Exploitation = id, exploited[id]
				e = newEntry(&o)
				e.scoreEstimated = e.scoreEstimated && c.Score == 0
			}
			made = append(made, e)
		}
		return made
	}) {
		entries[checks[i]] = made
	}
	return entries, nil
}

var knownPassword = lazy.Regexp(`(?i)(default|blank|empty|weak|no) (credential|password|account|community)|unpassworded|brute force login`)

// describe makes an operator of what a scanner says. For what it does not say, the worst is assumed.
func (j *judge) describe(c *estate.Check) *vuln.Operator {
	r := vuln.Record{ID: c.ID, Source: vuln.Plain, Title: c.Title, Description: c.Description, CWE: c.CWE}
	for _, vector := range c.Vectors {
		r.AddVector(vector)
	}
	o := j.Builder.Build(c.ID, []vuln.Record{r})
	// No flaw that gives away a whole system scores this low.
	const mild = 6
	if o.Basis[vuln.FieldCVSS3] == vuln.Assumed && c.Score > 0 && c.Score < mild {
		vector, _ := vuln.ParseVector(o.CVSS3) // The builder wrote it.
		vector[vuln.Confidentiality], vector[vuln.Integrity], vector[vuln.Availability] = "L", "L", "L"
		o.SetVector(vector)
	}
	// Whatever else its description dwells on, a known password lets the attacker in.
	if len(c.CVEs) == 0 && knownPassword().MatchString(c.Title) && !slices.Contains(o.Gains, vuln.AuthenticationBypass) {
		o.Gains, o.CWE = nil, []string{"CWE-1392"}
	}
	if o.Basis[vuln.FieldCVSS3] != vuln.Stated {
		o.Score = cmp.Or(c.Score, o.Score)
	}
	return o
}

// A subject is a CVE on a port or, without one, in a piece of software.
type subject struct {
	id   string
	port int
	label
}

// anyPort marks the subject of a finding by its software alone.
const anyPort = -1

// reported holds the findings that stand on one asset.
type reported struct {
	outcome
	subjects map[subject]exposure.Status
}

// standing keeps one of the findings that are about the same. A statement that clears it goes first, as it answers the others.
func (j *judge) standing(findings []*estate.Finding, outcomes []*outcome) (r reported) {
	if len(findings) == 0 {
		return r
	}
	r.subjects = map[subject]exposure.Status{}
	listed := shelfOf(outcomes)
	for _, status := range []exposure.Status{exposure.NotAffected, exposure.Affected, exposure.Unknown} {
		for _, f := range findings {
			if f.Status != status {
				continue
			}
			for _, found := range j.reports[f] {
				at := subject{id: found.CVE, port: f.Software.Port}
				if at.port == 0 {
					at.label = found.label
				}
				if r.subjects[at] != "" {
					continue
				}
				if p := listed.owner(&found); p != nil && status != exposure.NotAffected {
					found.Verdict, found.label = j.adopt(found.Verdict, p), p.label
				}
				r.add(found.Flaw)
				for _, at.id = range found.names {
					r.subjects[at] = status
					r.subjects[subject{at.id, anyPort, found.label}] = status
				}
			}
		}
	}
	return r
}

// covers reports whether a scanner has spoken on the same CVE in the same software. Its guess does not hide what a stated version shows.
func (r *reported) covers(f estate.Flaw, p *piece) bool {
	if r.subjects == nil {
		return false
	}
	if status := r.subjects[subject{f.CVE, anyPort, p.label}]; status != "" {
		return status != exposure.Unknown || f.Status == exposure.Unknown || p.packages != nil
	}
	// A finding that names less may be about other software, so it only stands for what is no graver.
	return slices.ContainsFunc([]subject{{id: f.CVE, port: p.Port}, {f.CVE, anyPort, label{name: p.name}}, {f.CVE, anyPort, label{version: p.version}}, {id: f.CVE, port: anyPort}},
		func(at subject) bool { return gravity(r.subjects[at]) >= gravity(f.Status) })
}
