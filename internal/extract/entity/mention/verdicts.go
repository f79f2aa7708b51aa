package mention

import "slices"

// longestVariant is the most letters in the code that follows a family or class.
const longestVariant = 4

// isClass reports whether antivirus products use a word for a whole class of malware, where a family's name would stand.
func isClass(word string) bool {
	switch word {
	case "agent", "agentb", "generic", "heur", "small", "delf", "kryptik", "genkryptik", "injector", "vbinject", "vbkrypt", "wbvb", "autorun",
		"filecoder", "diskcoder", "lockscreen", "ransomlock", "cryptor", "blocker", "coinminer", "clicker", "fakeav", "ircbot", "remoteadmin",
		"spy", "psw", "spybanker", "spysms", "trojansms", "poscardstealer", "onlinegames", "w97m", "bkdr":
		return true
	}
	return false
}

// IsClass reports whether a name is only an antivirus product's class, such as the "Filecoder" that hundreds of families are detected as.
func (n *Name) IsClass() bool {
	return n.Kind.Family() == Malware && n.Own() == nil && isClass(n.Key)
}

// namesVariant reports whether an unknown name is only ever the code after a class, as "QZX" is in "Agent.QZX".
func (t *Text) namesVariant(n *Name) bool {
	return n.Entries == nil && len(n.Key) <= longestVariant && !slices.ContainsFunc(n.Mentions, func(m Mention) bool {
		return t.Gap(m.First) != "." || !isClass(t.Near(m.First, -1).Text) && !isClass(t.Near(m.First, -2).Text)
	})
}

// Detection returns the detection name in which the report most often gives a class with a variant, as "Win32/Agent.AB", or "".
func (t *Text) Detection(n *Name) string {
	counts, usual := map[string]int{}, ""
	for _, m := range n.Mentions {
		if full := t.detection(m.Range); full.End > m.End && len(t.Tokens[m.End].Word.Text) <= longestVariant {
			written := t.Written(full)
			if counts[written]++; counts[written] > counts[usual] {
				usual = written
			}
		}
	}
	return usual
}

// detection widens a mention to the detection name that holds it, if one does.
func (t *Text) detection(r Range) Range {
	const deepest = 4
	full := r
	for i := r.First; r.First-i < deepest && (isDetectionGap(t.Gap(i)) || t.Gap(i) == "-" && i < r.First); i-- {
		if isPlatform(t.Near(i, -1).Text) {
			full.First = i - 1
		} else if word := t.Near(i, -1); !isClass(word.Text) && word.Class != MalwareNoun {
			break
		}
	}
	if full != r && t.Gap(r.End) == "." {
		full.End++
	}
	return full
}
