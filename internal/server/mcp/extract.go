package mcp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/read"
	"github.com/dossier-cti/dossier/internal/read/fetch"
	"github.com/dossier-cti/dossier/internal/read/limit"
)

type extractArguments struct {
	Text string `json:"text,omitempty" jsonschema:"the report itself: plain text, Markdown or HTML"`
	Path string `json:"path,omitempty" jsonschema:"a PDF, DOCX, HTML or text file in the folder that the user has allowed"`
	URL  string `json:"url,omitempty" jsonschema:"the public address of a report, if the user has allowed downloads; never that of an indicator"`
	Paged
}

// sources tells the assistant what it may give.
func (s *server) sources() string {
	text := "Give its text"
	if s.Files != nil {
		text += ", or a path in " + s.Files.Name()
	}
	if s.URLs {
		text += ", or its url"
	}
	return text + "."
}

func (s *server) extract(ctx context.Context, w *strings.Builder, in extractArguments) (err error) {
	var original *intel.Original
	switch {
	case in.Text != "" && in.Path+in.URL == "":
		original = pasted(in.Text)
	case in.Path != "" && in.Text+in.URL == "":
		original, err = s.file(in.Path)
	case in.URL != "" && in.Text+in.Path == "":
		original, err = s.download(ctx, in.URL)
	default:
		err = errors.New("give exactly one of text, path and url")
	}
	// To check pasted text would let the assistant test guesses at what is stored.
	if err == nil && in.Text == "" {
		err = s.checkStored(ctx, original)
	}
	if err != nil {
		return err
	}
	report, err := s.analyse(ctx, original)
	if err != nil {
		return err
	}
	return summary.Write(w, report, look())
}

func pasted(text string) *intel.Original { return &intel.Original{Name: "text", Data: []byte(text)} }

// analyse gives a report only if the assistant is cleared for the marking that it states.
func (s *server) analyse(ctx context.Context, original *intel.Original) (*intel.Report, error) {
	report, err := s.Extractor.Original(ctx, original)
	if err != nil {
		return nil, err
	}
	return report, s.check(report.Document.TLP)
}

// checkStored applies the marking that the knowledge base has for the same bytes, which may be stricter than their own.
func (s *server) checkStored(ctx context.Context, original *intel.Original) error {
	entry, err := s.Base.Find(ctx, original.SHA256())
	if errors.Is(err, dossier.ErrNoReport) {
		return nil
	} else if err != nil {
		return err
	}
	return s.check(entry.TLP)
}

func (s *server) check(marking intel.TLP) error {
	if s.Clearance.Stricter(marking) != s.Clearance {
		return fmt.Errorf("the document is marked above %s, so it is held back; only the user can raise the clearance", caption.Marking(s.Clearance))
	}
	return nil
}

// file reads a report in the allowed folder. The root refuses paths and links that lead out of it.
func (s *server) file(path string) (*intel.Original, error) {
	if s.Files == nil {
		return nil, errors.New("no file may be read; the user can allow a folder with dossier mcp --files FOLDER")
	}
	if inside, err := filepath.Rel(s.Files.Name(), path); err == nil {
		path = inside
	}
	path = filepath.Clean(path)
	if isHidden(path) || s.leadsToHidden(path) || !read.Supported(path) {
		return nil, fmt.Errorf("only reports in %s may be read, and no hidden files", s.Files.Name())
	}
	// To open a pipe would wait for ever.
	if info, err := s.Files.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("that is not a file")
	}
	file, err := s.Files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := limit.ReadAll(file, "the file", limit.Default().FileBytes)
	return &intel.Original{Name: path, FileName: path, Data: data}, err
}

func isHidden(path string) bool { return strings.Contains("/"+filepath.ToSlash(path), "/.") }

// leadsToHidden follows links. It leaves a path that leads nowhere for the root to refuse.
func (s *server) leadsToHidden(path string) bool {
	folder, _ := filepath.EvalSymlinks(s.Files.Name())
	target, _ := filepath.EvalSymlinks(filepath.Join(folder, path))
	inside, err := filepath.Rel(folder, target)
	return err == nil && isHidden(inside)
}

// download is off unless the user allows it: an address can carry away what the assistant knows, or be an attacker's.
func (s *server) download(ctx context.Context, url string) (*intel.Original, error) {
	if !s.URLs {
		return nil, errors.New("nothing may be downloaded; the user can allow that with dossier mcp --urls")
	}
	page, err := fetch.New(limit.Default()).Do(ctx, fetch.Request{Address: url, Hostile: true})
	if err != nil {
		return nil, err
	}
	return read.Downloaded(url, page), nil
}
