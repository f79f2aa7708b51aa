package metadata

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	// publishingWords announce a date of publication, and revisingWords that of a later edition.
	publishingWords = "date dated published publication publish posted released release issued issue " +
		"datum veröffentlicht publié publicado 发布时间 发布日期 日期 公開日 작성일"
	revisingWords = "updated update modified revised revision"
	// fillerWords may stand beside a date without making it a date in the story.
	fillerWords = "on at original originally first initial last of report written am pm utc gmt est edt pst pdt cet cest t z min " +
		"mins minute minutes read version v monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun"
)

// A dateRole says how surely a line's date is the date of publication.
type dateRole int

const (
	storyDate dateRole = iota
	revisionDate
	bareDate
	labelledDate
)

// Dateline returns the date of a line that is there to give the date of
// publication, such as "Posted on 7 April 2023 by Ann Lee". For any other it returns zero.
func Dateline(text string) time.Time {
	if date, role := readDateline(text); role >= bareDate {
		return date
	}
	return time.Time{}
}

func (r *report) published(address string) time.Time {
	found := r.openingDates()
	shown := cmp.Or(found[labelledDate], found[bareDate])
	// A site that moves to new software stamps its old articles with the day of the move.
	if stated := r.draft.Stated.Published; !stated.IsZero() &&
		(r.doc.Source.Format != "html" || shown.IsZero() || shown.After(stated.AddDate(-1, 0, 0))) {
		return stated
	}
	if date := cmp.Or(shown, dateInAddress(address)); !date.IsZero() {
		return date
	}
	for _, margin := range r.draft.Margins[:min(len(r.draft.Margins), maxMargins)] {
		// A browser puts the day of printing in the margin, and does so in figures.
		if date := Dateline(margin); !date.IsZero() && address == "" && strings.Count(margin, "/") < 2 {
			return date
		}
	}
	if !found[revisionDate].IsZero() || address != "" {
		return found[revisionDate]
	}
	return r.recordedDate()
}

// openingDates returns the opening's first date in each role.
func (r *report) openingDates() [labelledDate + 1]time.Time {
	var found [labelledDate + 1]time.Time
	inSection := false
	for i, l := range r.opening {
		inSection = inSection || isSectionName(l.text)
		date, role := readDateline(l.text)
		// Further down, a bare date or "Date:" is an entry in a timeline or the header of a quoted mail.
		// It counts there only if the file was made in the same week.
		early := !inSection && (!l.body || i < 4) || date.Sub(r.draft.Properties.Published).Abs() < 7*24*time.Hour
		if !early && !strings.Contains(l.text, "ublished") || l.block.Kind == intel.Code ||
			role == bareDate && (l.block.Cells != nil && !strings.HasPrefix(l.text, "By ") || r.inTimeline(i)) {
			continue
		}
		found[role] = cmp.Or(found[role], date)
	}
	return found
}

// inTimeline reports whether a line next to the i-th is a different bare date.
func (r *report) inTimeline(i int) bool {
	date := Dateline(r.opening[i].text)
	for _, j := range []int{i - 1, i + 1} {
		if j >= 0 && j < len(r.opening) {
			if other, role := readDateline(r.opening[j].text); role == bareDate && !other.Equal(date) {
				return true
			}
		}
	}
	return false
}

// recordedDate trusts the day on which a file was made only if the text names
// that year: old articles are printed, and templates made, years away from it.
func (r *report) recordedDate() time.Time {
	made := r.draft.Properties.Published
	if made.IsZero() || !strings.Contains(r.doc.Text, " "+strconv.Itoa(made.Year())) ||
		strings.Contains(r.doc.Text, " "+strconv.Itoa(made.Year()+1)) {
		return time.Time{}
	}
	return time.Date(made.Year(), made.Month(), made.Day(), 0, 0, 0, 0, time.UTC)
}

func readDateline(text string) (time.Time, dateRole) {
	const maxDatelineBytes = 160
	if len(text) > maxDatelineBytes {
		return time.Time{}, storyDate
	}
	date, rest, ok := findDate(text)
	if !ok || isPrintStamp(text) {
		return time.Time{}, storyDate
	}
	// Only the words in the date's own part of the line bear on it.
	const separators = "|·•—–/"
	lead := strings.TrimSpace(strings.ReplaceAll(rest.before, " - ", "|"))
	before := words(lead[strings.LastIndexAny(lead, separators)+1:])
	trail := strings.ToLower(rest.after)
	if i := strings.IndexAny(trail, separators+"("); i >= 0 {
		trail = trail[:i]
	}
	for _, next := range []string{" by ", " - ", " last ", " updated"} {
		trail, _, _ = strings.Cut(trail, next)
	}
	byline := len(before) > 0 && prose.Among(before[0], "by posted published written") && len(before) < 12
	switch {
	case !isFiller(words(trail)), len(before) == 0 && strings.TrimSpace(rest.after) == ".":
	case anyAmong(before, revisingWords) && allAmong(before, revisingWords+" "+fillerWords):
		return date, revisionDate
	case anyAmong(before, publishingWords) && (byline || allAmong(before, publishingWords+" "+fillerWords)):
		return date, labelledDate
	case byline, allAmong(before, fillerWords), strings.HasSuffix(lead, ",") && len(before) <= 4 && lowerWords(lead) == 0:
		return date, bareDate
	}
	return time.Time{}, storyDate
}

// isFiller also allows a time of day, such as the "t07" and "00z" of a timestamp.
func isFiller(words []string) bool {
	for _, word := range words {
		if letters := strings.Trim(word, "0123456789"); letters != "" && !prose.Among(letters, fillerWords) {
			return false
		}
	}
	return len(words) < 9
}

// isPrintStamp accepts a browser's "6/25/24, 2:53 PM".
func isPrintStamp(text string) bool {
	day, clock, _ := strings.Cut(text, " ")
	return strings.Count(day, "/") == 2 && isDigit(rune(day[0])) && strings.Contains(clock[:min(len(clock), 3)], ":")
}

// dateInAddress reads the /2023/04/07/ that blogs put in their paths.
func dateInAddress(address string) time.Time {
	u, err := url.Parse(address)
	if err != nil {
		return time.Time{}
	}
	if i := strings.Index(u.Path, "/20"); i >= 0 && len(u.Path) > i+len("/2006/01/02/") {
		if date, err := time.Parse("/2006/01/02/", u.Path[i:i+len("/2006/01/02/")]); err == nil {
			return date
		}
	}
	return time.Time{}
}
