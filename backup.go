package dossier

import (
	"context"
	"io"

	"github.com/dossier-cti/dossier/internal/store"
)

// Backup writes all that is stored at one moment, and returns the number of reports. It needs the highest clearance.
func (b *Base) Backup(ctx context.Context, w io.Writer) (reports int, err error) {
	return b.store.Backup(ctx, b.viewer, w)
}

// Restore fills an empty knowledge base from a backup of either database, whole or not at all. It returns the number of reports.
func (b *Base) Restore(ctx context.Context, backup io.Reader) (reports int, err error) {
	return b.store.Restore(ctx, backup)
}

// CheckBackup reads a backup to its end, and fails unless it is whole and this release can restore it.
func CheckBackup(backup io.Reader) error { return store.CheckBackup(backup) }
