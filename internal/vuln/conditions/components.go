package conditions

import "strings"

const (
	// genericParts say that something is a part, and are no part of its name.
	genericParts = "component|components|module|feature|functionality|function|subsystem|implementation"
	// namedParts are the last word of a name: "the login page".
	namedParts = "page|interface|driver|service|endpoint|daemon|parser|handler|panel|console|api|ui|dialog|form"
)

// components finds the first part of the product that the text places the flaw in.
func (t *text) components() []Mention {
	for _, find := range []func(int) (first, last int){t.titledPart, t.labelledPart, t.partOfProduct, t.partByNoun, t.seatOfFlaw, t.openingPart, t.wayIn} {
		for i := range t.words {
			if t.words[i].sentence > 2 {
				break
			}
			first, last := find(i)
			for last > first && t.is(last, genericParts) {
				last--
			}
			if first <= last && t.isPart(first, last) {
				return []Mention{t.mention(first, last)}
			}
		}
	}
	return nil
}

// isPart refuses the product's own name, and words that name nothing.
func (t *text) isPart(first, last int) bool {
	if t.isVersion(first) && len(t.words[first].text) > len("V8") || first == last && t.is(first, genericParts+"|"+namedParts+"|context|use|way|case|handling|web|firmware|software|product|application|github") {
		return false
	}
	for i := first; i <= last; i++ {
		if t.words[i].product == "" {
			return true
		}
	}
	return false
}

// titledPart reads "PRODUCT Print Queue Remote Code Execution Vulnerability".
func (t *text) titledPart(i int) (first, last int) {
	const longest = 6
	if t.words[i].sentence > 0 || t.words[i].product != "" || t.word(i-1).product == "" || t.word(i-1).stop != 0 || !t.words[i].capitalised() || t.words[i].opens {
		return 0, -1
	}
	end := i
	for end+1 < len(t.words) && (t.words[end].stop == 0 || t.words[end].stop == ')') {
		end++
	}
	if t.word(end).text != "Vulnerability" {
		return 0, -1
	}
	for j := i; j <= min(end, i+longest); j++ {
		if t.opensFlaw(j) {
			return i, j - 1
		}
	}
	return 0, -1
}

// opensFlaw reports whether the name of a kind of flaw, or of its outcome, starts at a word of a title.
func (t *text) opensFlaw(i int) bool {
	const (
		alone = "elevation|denial|spoofing|tampering|cross-site|out-of-bounds|stack-based|heap-based|use-after-free|improper|missing|untrusted|incorrect|" +
			"uninitialized|uncontrolled|unrestricted|insufficient|exposed|hard-coded|deserialization|integer|null|double|server-side|vulnerability"
		// seconds are the second words of such names as "Remote Code Execution" and "Type Confusion".
		seconds = "code|disclosure|injection|corruption|traversal|confusion|overflow|escalation|following|privilege"
	)
	return t.is(i, alone) || t.is(i+1, seconds) || t.is(i, "security") && t.is(i+1, "feature") || t.is(i+1, "bypass")
}

// labelledPart reads "(component: Server: Optimizer)", "the component Login Handler" and "vectors related to Console".
func (t *text) labelledPart(i int) (first, last int) {
	if t.is(i, "vectors") && t.is(i+1, "related") && t.word(i+3).capitalised() {
		return i + 3, t.labelEnd(i + 3)
	}
	// A kernel CVE quotes its commit, whose title starts with the subsystem.
	if t.is(i, "resolved") && t.words[i].stop == ':' && t.word(i+1).stop == ':' {
		return i + 1, i + 1
	}
	if !t.is(i, "component|subcomponent") {
		return 0, -1
	}
	if t.words[i].stop == ':' && i+1 < len(t.words) {
		return i + 1, t.labelEnd(i + 1)
	}
	if t.words[i].stop != 0 || !t.is(i-1, "the") {
		return 0, -1
	}
	return i + 1, t.phraseAfter(i+1, 5)
}

func (t *text) labelEnd(first int) int {
	const longest = 8
	last := first
	for last-first < longest && last+1 < len(t.words) && (t.words[last].stop == 0 || t.words[last].stop == ':') {
		last++
	}
	return last
}

// partOfProduct reads "in the web UI of PRODUCT", "in Downloads in PRODUCT" and "In Wi-Fi, there is".
func (t *text) partOfProduct(i int) (first, last int) {
	if !t.is(i, "in|within") {
		return 0, -1
	}
	first = t.skip(i+1, "the")
	last = t.phraseAfter(first, 6)
	if last < first || t.words[first].product != "" {
		return 0, -1
	}
	next := last + 1
	// An abbreviation in brackets may come between.
	if t.word(next).opens && t.word(next).stop == ')' {
		next++
	}
	next = t.skip(next, genericParts)
	if t.is(next, "of|in") && t.word(t.skip(next+1, "the")).product != "" && t.words[last].stop == 0 || i == 0 && t.is(next, "there") {
		return first, last
	}
	return 0, -1
}

// partByNoun reads "in the upload module" and "via the Settings page".
func (t *text) partByNoun(i int) (first, last int) {
	if !t.is(i, genericParts+"|"+namedParts) || t.words[i].product != "" || t.is(i+1, genericParts+"|"+namedParts) && t.words[i].stop == 0 {
		return 0, -1
	}
	first = t.phraseBefore(i, 5)
	lead := t.skipBack(first, "the") - 1
	// Some vendors call a product a component of its suite.
	if t.word(first).product != "" && t.is(i, "component") {
		return 0, -1
	}
	for first < i && t.words[first].product != "" {
		first++
	}
	opens := t.is(lead+1, "the") && (lead < 0 || t.words[lead].stop == '.' && !t.is(i, namedParts))
	if opens || strings.HasSuffix(t.word(lead).lower, "'s") || t.is(lead, "in|via|on|within|through|using") {
		return first, i
	}
	return 0, -1
}

// wayIn reads "via the File Manager" and "in Audio due to".
func (t *text) wayIn(i int) (first, last int) {
	first = t.skip(i+1, "the")
	last = t.phraseAfter(first, 4)
	if last < first || t.words[first].product != "" || t.isVersion(last) {
		return 0, -1
	}
	named := t.is(i, "via|through") && first > i+1 && t.words[first].capitalised() && t.words[last].capitalised()
	if named || t.is(i, "in") && t.is(last+1, "due") && !t.is(i-1, "result|results|resulting") {
		return first, last
	}
	return 0, -1
}

// openingPart reads "Scheduler in PRODUCT" and "The job queue in PRODUCT" at the start of a text.
func (t *text) openingPart(i int) (first, last int) {
	if i > 0 {
		return 0, -1
	}
	first = t.skip(0, "the")
	last = t.phraseAfter(first, 5)
	// Without the article, several words name a flaw, and so do the capitals of "XSS".
	flaw := first == 0 && (last > 0 || t.words[0].text == strings.ToUpper(t.words[0].text) || t.is(0, "overflow|injection|bug|sqli|dos|race|use-after-free|underflow"))
	if flaw || t.is(last, "package|plugin") || !t.is(last+1, "in") || t.word(last+2).product == "" {
		return 0, -1
	}
	return first, last
}

// seatOfFlaw reads "a vulnerability in the video framework".
func (t *text) seatOfFlaw(i int) (first, last int) {
	if !t.is(i, "vulnerability|vulnerabilities|flaw|overflow|bug|injection|xss") || t.words[i].stop != 0 && t.words[i].stop != ')' {
		return 0, -1
	}
	i = t.skip(i+1, "exists|was|found|discovered")
	if !t.is(i, "in") || !t.is(i+1, "the") || t.is(i+2, "way|ways|handling|processing|parsing|use") {
		return 0, -1
	}
	first, last = i+2, t.phraseAfter(i+2, 6)
	// The phrase must end by itself, and not be the product under another name.
	if last-first >= 4 || t.word(last).stop == 0 && !t.is(last+1, functionWords) || t.isVersion(last+1) {
		return 0, -1
	}
	for j := first; j <= last; j++ {
		if t.words[j].product != "" || t.isVersion(j) {
			return 0, -1
		}
	}
	return first, last
}
