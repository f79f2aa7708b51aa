package markdown

import (
	"cmp"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/html"
	"github.com/dossier-cti/dossier/internal/read/metadata"
)

type frontMatter struct {
	stated intel.Metadata
	// indicators holds the entries that list some, which would otherwise be lost.
	indicators string
}

// cutFrontMatter reads the top-level entries of a YAML or TOML header. It is
// lenient where a YAML parser would fail, as on a title with a colon in it.
func cutFrontMatter(source string) (frontMatter, string) {
	fence, rest, _ := strings.Cut(strings.TrimLeft(source, "\n"), "\n")
	fence = strings.TrimSpace(fence)
	if fence != "---" && fence != "+++" {
		return frontMatter{}, source
	}
	var entries []string
	start, at := 0, 0
	for line := range strings.Lines(rest) {
		trimmed := strings.TrimSpace(line)
		closing := trimmed == fence || trimmed == "..."
		if key, _ := cutKey(line); key != "" || closing {
			entries, start = append(entries, rest[start:at]), at
		} else if trimmed != "" && !strings.ContainsAny(line[:1], " \t-#[]") || at == 0 && trimmed == "" {
			break // it was a horizontal rule over ordinary text
		}
		if at += len(line); closing {
			return readEntries(entries), rest[at:]
		}
	}
	return frontMatter{}, source
}

func cutKey(entry string) (key, value string) {
	i := strings.IndexAny(entry, ":=\n")
	if i <= 0 || entry[i] == '\n' {
		return "", ""
	}
	key = strings.ToLower(strings.Trim(strings.TrimRight(entry[:i], " "), `"`))
	if strings.ContainsAny(key, " \t#") {
		return "", ""
	}
	return key, entry[i+1:]
}

func readEntries(entries []string) frontMatter {
	values := map[string]string{}
	var indicators strings.Builder
	for _, entry := range entries {
		key, value := cutKey(entry)
		values[key] = scalar(value)
		if key != "title" && key != "id" && !strings.Contains(key, "image") && html.HoldsIndicator(value) {
			indicators.WriteString(entry)
		}
	}
	stated := intel.Metadata{
		Title:     values["title"],
		Publisher: cmp.Or(values["publisher"], values["organization"], values["organisation"]),
		URL:       cmp.Or(values["canonical_url"], values["canonical"], values["url"], values["permalink"], values["source"]),
	}
	for _, key := range []string{"published", "publishdate", "pubdate", "date"} {
		stated.Published = cmp.Or(stated.Published, metadata.ParseDate(values[key]))
	}
	for _, key := range []string{"tlp", "classification", "marking"} {
		stated.TLP = stated.TLP.Stricter(metadata.ParseTLP(values[key]))
	}
	return frontMatter{stated: stated, indicators: indicators.String()}
}

// scalar returns a quoted, folded or bare value on one line.
func scalar(value string) string {
	value = strings.Join(strings.Fields(value), " ")
	for _, fold := range []string{"> ", ">- ", "| ", "|- "} {
		value = strings.TrimPrefix(value, fold)
	}
	if value != "" && (value[0] == '"' || value[0] == '\'') {
		if end := strings.LastIndexByte(value, value[0]); end > 0 {
			return strings.ReplaceAll(strings.ReplaceAll(value[1:end], `\"`, `"`), "''", "'")
		}
	}
	value, _, _ = strings.Cut(value, " # ")
	return value
}
