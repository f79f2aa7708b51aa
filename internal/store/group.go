package store

import (
	"context"
	"sync"
)

// A group gathers the writes that wait while a commit is under way, so that they share the next.
type group struct {
	// turn is held by the goroutine that writes for all.
	turn    chan struct{}
	mutex   sync.Mutex
	waiting []*member
}

type member struct {
	write func(*Tx) error
	// done is closed once another goroutine has tried the write, and committed then tells how that ended.
	done      chan struct{}
	committed bool
}

// WriteWithOthers is like [Store.Write], but may share its transaction with other calls, and so the wait for the disk.
// If that fails, each is run again by itself, so the function must be fit to repeat.
func (s *Store) WriteWithOthers(ctx context.Context, write func(*Tx) error) error {
	// A server joins commits by itself.
	if s.Postgres() {
		return s.Write(ctx, write)
	}
	own := s.group.join(write)
	select {
	case <-own.done:
	case s.group.turn <- struct{}{}:
		if alone, err := s.lead(ctx, own); alone {
			return err
		}
	}
	if own.committed {
		return nil
	}
	return s.Write(ctx, write)
}

func (g *group) join(write func(*Tx) error) *member {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	m := &member{write: write, done: make(chan struct{})}
	g.waiting = append(g.waiting, m)
	return m
}

// lead commits all the writes that wait, unless the last leader has taken its own, and then gives up the turn.
// If its own was the only one, it returns that one's error.
func (s *Store) lead(ctx context.Context, own *member) (alone bool, err error) {
	var members []*member
	committed := false
	defer func() {
		for _, m := range members {
			m.committed = committed
			close(m.done)
		}
		<-s.group.turn
	}()
	select {
	case <-own.done:
		return false, nil
	default:
	}
	s.group.mutex.Lock()
	members, s.group.waiting = s.group.waiting, nil
	s.group.mutex.Unlock()
	err = s.Write(ctx, func(tx *Tx) error {
		for _, m := range members {
			if err := m.write(tx); err != nil {
				return err
			}
		}
		return nil
	})
	committed = err == nil
	return len(members) == 1, err
}
