// Package feed reads RSS and Atom feeds. All that a feed says is hostile, its links above all.
package feed

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/mmcdole/gofeed"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/metadata"
)

// maxBytes lies well above the feeds that carry a whole blog.
const maxBytes = 50 << 20

// A Feed is one version of a feed.
type Feed struct {
	Title string
	// Items is in the feed's order, which as a rule has the newest first.
	Items []Item
	// name is the feed's path or URL, address the URL if it was downloaded, and home that of the site which it says it is of.
	name, address, home string
	// marking is the user's, which holds for each item.
	marking intel.TLP
}

// An Item is one post.
type Item struct {
	// Link is an http or https address, or empty.
	Link           string
	id             string
	title, content string
	published      time.Time
	feed           *Feed
}

// Resembles reports whether some bytes open as a feed does.
func Resembles(data []byte) bool {
	const opening = 4096
	kind := gofeed.DetectFeedType(strings.NewReader(textOf(intel.Original{Data: data[:min(len(data), opening)]})))
	return kind == gofeed.FeedTypeRSS || kind == gofeed.FeedTypeAtom
}

// Parse reads a feed. It fetches nothing.
func Parse(original *intel.Original) (*Feed, error) {
	if !Resembles(original.Data) {
		return nil, errors.New("it is not an RSS or Atom feed; look for the feed's own address on the site")
	} else if len(original.Data) > maxBytes {
		return nil, limit.Exceeded("the feed", maxBytes)
	}
	text := textOf(*original)
	if err := checkCost(text); err != nil {
		return nil, err
	}
	parsed, err := gofeed.NewParser().ParseString(text)
	if err != nil {
		return nil, damaged(err)
	}
	f := &Feed{Title: line(parsed.Title), name: original.Name, address: original.URL, home: resolve(original.URL, parsed.Link), marking: original.Defaults.TLP}
	// A relative link starts from the path at which the redirects ended.
	base := cmp.Or(resolve(f.address, (&url.URL{Path: original.FileName}).String()), f.address, f.home)
	for _, from := range parsed.Items {
		item := Item{feed: f, Link: resolve(base, from.Link), title: line(from.Title), content: cmp.Or(from.Content, from.Description)}
		// Feeds repeat ids and links by mistake, so neither is trusted alone.
		item.id = item.Link + "\n" + cmp.Or(from.GUID, item.title, item.content)
		// An RSS item may give its address only as its id. An id on another site is more likely just a name.
		if item.Link == "" {
			if item.Link = resolve("", from.GUID); !item.isOwn() {
				item.Link = ""
			}
		}
		item.published = cmp.Or(day(from.Published, from.PublishedParsed), day(from.Updated, from.UpdatedParsed))
		f.Items = append(f.Items, item)
	}
	return f, nil
}

// day returns the day as the publisher wrote it, which in UTC may be another. The parser knows more spellings.
func day(written string, parsed *time.Time) time.Time {
	if date := metadata.ParseDate(line(written)); !date.IsZero() || parsed == nil || parsed.Year() <= 1970 || parsed.Year() >= 9999 {
		return date
	}
	return parsed.UTC().Truncate(24 * time.Hour)
}

// Digest identifies an item, and whether its link is followed. One feed cannot give its items another's digests.
func (i Item) Digest(links Links) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %t", cmp.Or(i.feed.address, "file "+i.feed.Title), i.id, i.Follows(links)))
	return hex.EncodeToString(sum[:16])
}

// resolve returns a link as a whole http or https address without a password, or "".
func resolve(base, link string) string {
	const longest = 4096
	from, err := url.Parse(base)
	if link = strings.TrimSpace(link); err != nil || link == "" || len(link) > longest {
		return ""
	}
	to, err := from.Parse(link)
	if err != nil || to.Scheme != "http" && to.Scheme != "https" || to.Hostname() == "" {
		return ""
	}
	to.User = nil
	return inert.Line(to.String())
}

func line(text string) string {
	const longest = 300
	text = inert.Line(text)
	return strings.ToValidUTF8(text[:min(len(text), longest)], "")
}
