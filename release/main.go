// Command release writes the archives that users install, and their checksums. Run it from the root of a clone:
//
//	go run ./release [-out FOLDER] [OS/ARCH...]
//
// The version is the one that Go derives from git: the commit's tag, or else its time and hash.
// The same commit and Go release give the same bytes.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	out := flag.String("out", "dist", "the `folder` to write")
	flag.Parse()
	platforms := flag.Args()
	if len(platforms) == 0 {
		platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	}
	if err := release(*out, platforms); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(folder string, platforms []string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, name := range platforms {
		system, arch, ok := strings.Cut(name, "/")
		if !ok {
			return fmt.Errorf("%q is no platform: write it as linux/arm64", name)
		}
		contents, err := platform{system, arch}.gather()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		pack, file := contents.tarball, contents.name+".tar.gz"
		if system == "windows" {
			pack, file = contents.zip, contents.name+".zip"
		}
		data, err := pack()
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, file), data, 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), file)
		fmt.Println(filepath.Join(folder, file))
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o644)
}
