// Package dossier turns threat reports into intelligence that an analyst can check.
// The command, the workbench and the REST API are built on it.
//
//	file, URL ─► Extractor ─► intel.Report ─► export/stix, export/html, …
//	                 │              ▲
//	              Ingester ─────► Base ─► answers, profiles, matches, exposure
//
// # One report
//
// Make one [Extractor] and give it files, URLs or streams. Each gives an [intel.Report], in which every finding has
// its quotation, and is kept or set aside with a reason. The packages under export write a Report as STIX 2.1 and more.
// [Options] takes your own [Config], [Catalogue] and [Models], and a language model from [NewLLM].
//
// # Many reports
//
// A [Base] is a knowledge base in a SQLite file or on PostgreSQL. An [Ingester] analyses reports into it:
// at once, from feeds, or as a worker for what [Base.Queue] and [Base.Upload] have accepted. Then:
//
//   - Read: [Base.List], [Base.Search], [Base.Report]. A [Filter] chooses reports.
//   - Ask: [Base.Ask], [Base.Profiles], [Base.Match], [Base.CVEs], [Base.Exposure].
//   - Review and share: [Base.Review], [Base.Edit], [Base.Corrections], [Base.Publish].
//   - Look after it: [Base.Mark], [Base.Delete], [Base.Backup], [Base.AddAccount].
//
// # What holds throughout
//
// An analysis never changes. What analysts decide is a log beside it, and all that a Base returns has that log applied.
//
// A Base has a TLP clearance, and answers as if nothing above that were stored. [Base.As] gives one for each of your users.
//
// Nothing here uses the network, except for the reports, feeds, databases and language models whose addresses it is given.
// Nor is the command's catalogue or configuration read, unless you load it.
package dossier
