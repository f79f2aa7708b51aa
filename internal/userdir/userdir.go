// Package userdir says where the command keeps a user's files. XDG_DATA_HOME,
// XDG_CONFIG_HOME and XDG_CACHE_HOME move them on every system. It makes no folder.
package userdir

import (
	"path/filepath"

	"github.com/adrg/xdg"
)

// Data returns the path of a file or folder that the program writes, as in ~/.local/share/dossier.
func Data(name string) string { return filepath.Join(xdg.DataHome, "dossier", name) }

// Config returns the path of a file that the user writes, as in ~/.config/dossier.
func Config(name string) string { return filepath.Join(xdg.ConfigHome, "dossier", name) }

// Cache returns the path of a folder that may be lost, as in ~/.cache/dossier.
func Cache(name string) string { return filepath.Join(xdg.CacheHome, "dossier", name) }
