package main

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// contents is what one archive holds, in a folder of its name.
type contents struct {
	name     string
	modified time.Time
	files    []file
}

type file struct {
	path string
	mode fs.FileMode
	data []byte
}

type platform struct{ system, arch string }

// gather builds the program, and puts the manual, the examples and the licences beside it.
func (p platform) gather() (contents, error) {
	program, err := p.build()
	if err != nil {
		return contents{}, err
	}
	info, err := buildinfo.Read(bytes.NewReader(program.data))
	if err != nil {
		return contents{}, err
	}
	c := contents{name: fmt.Sprintf("dossier_%s_%s_%s", info.Main.Version, p.system, p.arch), files: []file{program}}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			c.modified, err = time.Parse(time.RFC3339, setting.Value)
		}
	}
	if err != nil || c.modified.IsZero() {
		return c, errors.New("the version comes from git, so build in a clone")
	}
	// Only what is committed, lest a stray file of someone's goes out.
	tracked, err := p.output("git", "ls-files", "README.md", "CHANGELOG.md", "LICENSE", "NOTICE", "docs", "examples")
	if err != nil {
		return c, err
	}
	for _, name := range tracked {
		if err := c.add(name, name); err != nil {
			return c, err
		}
	}
	return c, p.addLicences(&c)
}

func (p platform) build() (file, error) {
	folder, err := os.MkdirTemp("", "dossier-release")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(folder)
	program := file{path: "dossier", mode: 0o755}
	if p.system == "windows" {
		program.path += ".exe"
	}
	built := filepath.Join(folder, program.path)
	if _, err := p.output("go", "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", built, "./cmd/dossier"); err != nil {
		return program, err
	}
	program.data, err = os.ReadFile(built)
	return program, err
}

var licenceName = regexp.MustCompile(`(?i)^((un)?licen[sc]e|copying|notice|patents)([-_.].*)?$`)

// addLicences adds those of the modules in the program, most of which ask to be passed on with it.
func (p platform) addLicences(c *contents) error {
	const others = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}`
	modules, err := p.output("go", "list", "-deps", "-f", others, "./cmd/dossier")
	if err != nil {
		return err
	}
	slices.Sort(modules)
	for _, line := range slices.Compact(modules) {
		module, folder, _ := strings.Cut(line, " ")
		entries, err := os.ReadDir(folder)
		if err != nil {
			return err
		}
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() || !licenceName.MatchString(e.Name()) })
		if len(entries) == 0 {
			return fmt.Errorf("%s has no licence file", module)
		}
		for _, entry := range entries {
			if err := c.add(path.Join("licences", module, entry.Name()), filepath.Join(folder, entry.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *contents) add(name, source string) error {
	data, err := os.ReadFile(source)
	c.files = append(c.files, file{name, 0o644, data})
	return err
}

// output runs a program with Go set to the platform, and returns the lines that it prints.
func (p platform) output(name string, args ...string) ([]string, error) {
	command := exec.Command(name, args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.system, "GOARCH="+p.arch)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }), nil
}
