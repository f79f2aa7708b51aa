package docx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/dossier-cti/dossier/internal/read/limit"
)

// Word's own XML packs to between a tenth and a hundredth. A large part that packs far better is a bomb.
const (
	maxRatio       = 250
	largePartBytes = 16 << 20
)

// An archive gives the parts of a DOCX. After its first error it reads nothing more.
type archive struct {
	parts map[string]*zip.File
	// unpacked counts towards maxUnpacked.
	unpacked, maxUnpacked int64
	err                   error
}

func openArchive(data []byte, maxUnpacked int64) (*archive, error) {
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("it is a truncated or damaged DOCX or ZIP file; get a fresh copy")
	}
	a := &archive{parts: map[string]*zip.File{}, maxUnpacked: maxUnpacked}
	for _, file := range files.File {
		a.parts[partKey(file.Name)] = file
	}
	return a, nil
}

func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// mainPart returns the name of the part that holds the body, or "" if the archive is no Word document.
func (a *archive) mainPart() string {
	related, _ := a.relations("")
	for _, name := range append(related["officeDocument"], "word/document.xml") {
		if key := partKey(name); strings.HasPrefix(key, "word/") && a.parts[key] != nil {
			return name
		}
	}
	return ""
}

// relations returns the parts that one refers to, by the last word of the relation's type, and by its id.
func (a *archive) relations(part string) (related map[string][]string, byID map[string]string) {
	folder, name := path.Split(part)
	related, byID = map[string][]string{}, map[string]string{}
	a.read(folder+"_rels/"+name+".rels", func(p *parser) {
		for e := range p.children() {
			target := e.attribute("Target")
			if !path.IsAbs(target) {
				target = path.Join(folder, target)
			}
			kind := path.Base(e.attribute("Type"))
			related[kind], byID[e.attribute("Id")] = append(related[kind], target), target
		}
	})
	return related, byID
}

// read hands a part's root element to visit. It gives each part once, and passes over a missing one.
func (a *archive) read(name string, visit func(*parser)) {
	file := a.parts[partKey(name)]
	if file == nil || a.err != nil {
		return
	}
	delete(a.parts, partKey(name))
	if a.err = a.admit(file); a.err != nil {
		return
	}
	in, err := file.Open()
	if err != nil {
		a.err = damaged(err)
		return
	}
	defer func() { _ = in.Close() }()
	p := newParser(in)
	for range p.children() {
		visit(p)
	}
	a.err = cmp.Or(a.err, p.err)
}

// admit can go by the declared size, as archive/zip fails on a part that outgrows it.
func (a *archive) admit(file *zip.File) error {
	const encryptedFlag = 1
	size := file.UncompressedSize64
	switch {
	case file.Flags&encryptedFlag != 0:
		return errors.New("it is password-protected; save a copy without the password")
	case size > uint64(a.maxUnpacked-a.unpacked):
		return limit.Exceeded("its unpacked content", a.maxUnpacked)
	case size > largePartBytes && size/maxRatio > file.CompressedSize64:
		return fmt.Errorf("it unpacks to more than the limit of %d times its size", maxRatio)
	}
	a.unpacked += int64(size)
	return nil
}

func damaged(cause error) error {
	return fmt.Errorf("it is a damaged DOCX file (%w); open it in Word and save it again", cause)
}
