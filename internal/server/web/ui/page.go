// Package ui holds the workbench's frame, and the parts that its pages are built from.
//
// Templates escape all text. What comes from a report must also pass through [inert.Safe], which defangs its addresses.
package ui

import (
	"net/http"

	"github.com/a-h/templ"
)

// A Page is what one address shows.
type Page struct {
	Title string
	Body  templ.Component
	// Assets names the page's own style sheet and module: "inbox" stands for inbox.css and inbox.js, where they exist.
	Assets string
	// Full gives the body the whole window, for a page that scrolls its own panes.
	Full bool
	// Bare leaves out the frame, for a part that a script fetches. A nil Body then says that there is nothing new.
	Bare bool
	// Type is the media type of a bare body that is not HTML.
	Type string
}

// An Error is a failure that the user may be told of, as others are only logged.
type Error struct {
	Status  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// Missing returns the error for an address that has no page.
func Missing() error {
	return &Error{http.StatusNotFound, "There is no page at this address."}
}

// A Link is an entry of the navigation.
type Link struct {
	Label, Path string
	Current     bool
}
