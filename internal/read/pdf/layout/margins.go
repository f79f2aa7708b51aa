package layout

import "slices"

const (
	// marginDepth is the share of a page's height in which a header or footer may stand.
	marginDepth = 0.14
	// marginBands is the most lines that one may have.
	marginBands = 5
)

// A marginFinder knows on how many pages each mark occurs.
type marginFinder struct {
	pages int
	marks map[mark]int
	// running and used count the pages that have recurring text, and any text, at a place.
	running, used map[place]int
	found         []string
	listed        map[string]bool
}

// takeMargins removes running headers, footers and page numbers, and returns each once.
func takeMargins(sheets []sheet) []string {
	f := marginFinder{marks: map[mark]int{}, running: map[place]int{}, used: map[place]int{}, listed: map[string]bool{}}
	for i := range sheets {
		f.pages += min(len(sheets[i].bands), 1)
		f.tally(&sheets[i], i)
	}
	for i := range sheets {
		s := &sheets[i]
		for _, b := range slices.Concat(s.edges()) {
			f.used[s.place(&b.pieces[0])]++
			if f.recurs(s, b, i) {
				f.running[s.place(&b.pieces[0])]++
			}
		}
	}
	for i := range sheets {
		s := &sheets[i]
		top, bottom := s.edges()
		head, foot := f.take(s, top, i, 1), f.take(s, bottom, i, -1)
		s.bands, s.hadMargins = s.bands[head:len(s.bands)-foot], head+foot > 0
		f.takeAsides(s, i)
	}
	return f.found
}

// edges returns the bands near the top and near the bottom, each from the outside in.
func (s *sheet) edges() (top, bottom []*band) {
	depth := marginDepth * min(s.box.Height(), 2*s.box.Width())
	for i := 0; i < min(len(s.bands), marginBands) && s.bands[i].bottom < s.box.Top+depth; i++ {
		top = append(top, &s.bands[i])
	}
	for i := len(s.bands) - 1; i >= max(len(top), len(s.bands)-marginBands) && s.bands[i].top > s.box.Bottom-depth; i-- {
		bottom = append(bottom, &s.bands[i])
	}
	return top, bottom
}

func (f *marginFinder) tally(s *sheet, pageIndex int) {
	seen := map[mark]bool{}
	note := func(text string, at place) {
		for _, m := range marksOf(text, at, pageIndex) {
			if !seen[m] {
				seen[m] = true
				f.marks[m]++
			}
		}
	}
	for _, b := range slices.Concat(s.edges()) {
		for i := range b.pieces {
			note(b.pieces[i].text, s.place(&b.pieces[i]))
		}
	}
	for _, p := range slices.Concat(s.asides...) {
		note(p.text, 0)
	}
}

// recurring returns the mark by which a text recurs on enough pages, or "".
func (f *marginFinder) recurring(text string, at place, pageIndex int) string {
	for _, m := range marksOf(text, at, pageIndex) {
		n := 0
		for m.place = at - 1; m.place <= at+1; m.place++ {
			n += f.marks[m]
		}
		if n >= 2 && 10*n >= 3*f.pages {
			return m.text
		}
	}
	return ""
}

// recurs reports whether a band is made of recurring text, or is a line with a page number.
func (f *marginFinder) recurs(s *sheet, b *band, pageIndex int) bool {
	all := true
	for i := range b.pieces {
		p := &b.pieces[i]
		key := f.recurring(p.text, s.place(p), pageIndex)
		if isPageLabel(p.text) && (key != "" && key != p.text || isPageLabelFor(p.text, pageIndex)) && !holdsHash(b) {
			return true
		}
		all = all && key != ""
	}
	return all
}

// take returns how many of the bands at an edge are a header or footer. Inward is 1 at the top, -1 at the bottom.
func (f *marginFinder) take(s *sheet, edge []*band, pageIndex, inward int) int {
	n := 0
	for i, b := range edge {
		at := s.place(&b.pieces[0])
		running := f.running[at-1] + f.running[at] + f.running[at+1]
		// Where the body reaches on other pages, what recurs is content.
		reserved := 2*running > f.used[at-1]+f.used[at]+f.used[at+1]
		next := i + 1
		if inward < 0 {
			next = len(s.bands) - 2 - i
		}
		if !f.recurs(s, b, pageIndex) || !reserved && !isPageLabel(b.pieces[len(b.pieces)-1].text) {
			break
		}
		if next < 0 || next >= len(s.bands) || standsApart(b, &s.bands[next]) {
			n = i + 1
		}
	}
	for _, b := range edge[:n] {
		for i := range b.pieces {
			p := &b.pieces[i]
			f.list(p.text, f.recurring(p.text, s.place(p), pageIndex))
		}
	}
	return n
}

// standsApart reports whether a band is neither a line of the text beside it nor a row of its table.
func standsApart(b, body *band) bool {
	white := max(body.top-b.bottom, b.top-body.bottom) / min(b.size, body.size)
	aligned := 0
	for _, s := range b.inked[:min(len(b.inked), mostGutters)] {
		if slices.ContainsFunc(body.inked, func(t span) bool { return abs(s.left-t.left) < 1 }) {
			aligned++
		}
	}
	switch {
	case aligned >= 2:
		return white > 3
	case aligned == 1:
		return white > 1.2 && !holdsHash(b) || white > 0.7 && abs(b.size-body.size) > 0.5
	}
	return white > 0.3
}

func (f *marginFinder) takeAsides(s *sheet, pageIndex int) {
	for _, stamp := range s.stamps {
		f.list(stamp, "")
	}
	for i := range s.asides {
		s.asides[i] = slices.DeleteFunc(s.asides[i], func(p piece) bool {
			key := f.recurring(p.text, 0, pageIndex)
			if key != "" {
				f.list(p.text, key)
			}
			return key != ""
		})
	}
}

func (f *marginFinder) list(text, key string) {
	if key == "" {
		key = text
	}
	if !f.listed[key] {
		f.listed[key] = true
		f.found = append(f.found, text)
	}
}

func holdsHash(b *band) bool {
	return slices.ContainsFunc(b.pieces, func(p piece) bool { return len(p.text) >= 16 && isHex(p.text) })
}
