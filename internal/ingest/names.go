package ingest

import (
	"context"
	"sync"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/memory"
	"github.com/dossier-cti/dossier/internal/store"
)

// names keeps the names that reviews have given, and reads them again only when they have changed.
type names struct {
	mutex   sync.Mutex
	version int64
	memory  *memory.Memory
}

func (n *names) latest(ctx context.Context, s *store.Store) (*memory.Memory, error) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return query(ctx, s, func(v *store.View) (*memory.Memory, error) {
		version, err := v.NamesVersion(ctx)
		if err != nil || n.memory != nil && version == n.version {
			return n.memory, err
		}
		all, err := v.Names(ctx)
		if err == nil {
			n.version, n.memory = version, memory.New(all)
		}
		return n.memory, err
	})
}

// A lesson gives one report the names that its marking allows. It looks for them once, however often an analysis asks.
type lesson struct {
	memory *memory.Memory
	// marking is empty where the one that the text states counts.
	marking intel.TLP
	once    sync.Once
	given   []intel.Correction
}

func (l *lesson) names(doc *intel.Document) []intel.Correction {
	l.once.Do(func() { l.given = l.memory.Names(doc, l.marking) })
	return l.given
}
