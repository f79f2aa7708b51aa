package plain

import "strings"

// listingLength returns how many lines a YARA or Sigma rule takes, or 0 if none
// starts at the first. A rule is kept as code, since its indentation has to survive.
func listingLength(lines []string) int {
	const maxLines = 2000
	lines = lines[:min(len(lines), maxLines)]
	switch first, _, _ := strings.Cut(strings.TrimSpace(lines[0]), " "); first {
	case "rule", "private", "global":
		return yaraLength(lines)
	case "title:":
		return sigmaLength(lines)
	}
	return 0
}

// opensListing reports whether a trimmed line looks like a rule's first, which ends the paragraph before it.
func opensListing(line string) bool {
	return strings.HasPrefix(line, "title: ") || strings.HasPrefix(strings.TrimPrefix(line, "private "), "rule ") && (strings.HasSuffix(line, "{") || !isProse(line))
}

func yaraLength(lines []string) int {
	if !strings.Contains(strings.Join(lines[:min(len(lines), 3)], ""), "{") {
		return 0
	}
	conditioned := false
	for i, line := range lines {
		if i > 0 && (strings.HasPrefix(line, "rule ") || strings.HasPrefix(line, "private ") || strings.HasPrefix(line, "global ")) {
			break
		}
		if conditioned = conditioned || strings.Contains(line, "condition:"); conditioned && strings.HasSuffix(line, "}") {
			return i + 1
		}
	}
	return 0
}

func sigmaLength(lines []string) int {
	n, indented := 0, false
	for i, line := range lines {
		if line == "" {
			continue
		}
		key, _, keyed := strings.Cut(line, ":")
		nested := line[0] == ' ' || line[0] == '\t'
		if i > 0 && (strings.TrimSpace(key) == "title" || !nested && line[0] != '-' && (!keyed || !startsLower(key) || strings.Contains(key, " "))) {
			break
		}
		n, indented = i+1, indented || nested
	}
	if !indented {
		return 0
	}
	return n
}
