// Package prompt holds the words that are said to a model, and keeps a report's own from passing for ours.
package prompt

import (
	"embed"
	"strings"
	"sync"
	"text/template"
)

//go:embed texts/*.txt
var texts embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"inert": Inert}).ParseFS(texts, "texts/*.txt"))
})

// Render fills one of the files in texts. Each passes what it is given through [Inert].
func Render(name string, data any) string {
	var b strings.Builder
	if err := templates().ExecuteTemplate(&b, name+".txt", data); err != nil {
		panic(err) // The tests render each.
	}
	return strings.TrimSpace(b.String())
}

// Inert puts a text on one line, without the brackets of our tags and of the special tokens
// in chat templates, which servers obey even inside a message. Only signs change, so quotations still match.
func Inert(text string) string {
	return strings.NewReplacer("<", "‹", ">", "›", "[INST]", "(INST)", "[/INST]", "(/INST)").Replace(strings.Join(strings.Fields(text), " "))
}
