package dossier

import (
	"runtime/debug"
)

// Version returns this module's version, as the Go toolchain recorded it in the program.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "github.com/dossier-cti/dossier" && module.Version != "" {
				return module.Version
			}
		}
	}
	return "(devel)"
}
