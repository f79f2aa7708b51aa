package store

import (
	"context"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

// A TaskKind says what a worker is to do with a report.
type TaskKind string

// The kinds of task.
const (
	Ingest    TaskKind = "ingest"
	Reanalyse TaskKind = "reanalyse"
	Reread    TaskKind = "reread"
)

// A Task is work on one report that was accepted and is not done. A report has one at most.
type Task struct {
	SHA256   string    `json:"sha256"`
	Kind     TaskKind  `json:"kind"`
	Name     string    `json:"name"`
	Accepted time.Time `json:"accepted"`
	// Failed says that workers have given it up, and Trouble what last went wrong.
	Failed  bool   `json:"failed"`
	Trouble string `json:"trouble,omitempty"`
	// Job is the one that may work on it, or 0 until the queue has given it one.
	Job int64 `json:"-"`
}

// AddTask accepts a task, with the original if its report is not stored. It replaces
// one that failed, and one that waits only if it asks for more. Of two markings for one original, the stricter holds.
func (t *Tx) AddTask(ctx context.Context, task Task, original *intel.Original) (err error) {
	packed := packedOriginal{data: []byte{}}
	var least intel.TLP
	if original != nil {
		earlier, err := t.waiting(ctx, task.SHA256)
		if err != nil {
			return err
		}
		least = original.Defaults.TLP.Stricter(earlier.Defaults.TLP)
		if packed, err = t.store.codec.packOriginal(original); err != nil {
			return err
		}
	}
	err = t.exec(ctx, `INSERT INTO tasks (sha256, kind, name, job, accepted, failed, trouble, carrier, data) VALUES (?, ?, ?, 0, ?, 0, '', ?, ?)
		ON CONFLICT (sha256) DO UPDATE SET kind = excluded.kind, name = excluded.name, job = 0, failed = 0, trouble = '', carrier = excluded.carrier, data = excluded.data
		WHERE tasks.failed = 1 OR excluded.kind NOT IN (tasks.kind, ?)`,
		task.SHA256, string(task.Kind), task.Name, time.Now().UnixMilli(), packed.carrier, packed.data, string(Reanalyse))
	if err != nil || least == "" {
		return err
	}
	return t.restrictTask(ctx, task.SHA256, least)
}

// Nudge tells a worker in this process that there is work, which it would otherwise find a little later.
func (s *Store) Nudge() {
	select {
	case s.nudges <- struct{}{}:
	default:
	}
}

// Nudges receives after a [Store.Nudge].
func (s *Store) Nudges() <-chan struct{} { return s.nudges }

// EndTask removes a task, unless another has taken its place.
func (t *Tx) EndTask(ctx context.Context, task Task) error {
	return t.exec(ctx, `DELETE FROM tasks WHERE sha256 = ? AND job = ?`, task.SHA256, task.Job)
}

// NoteTask records a task's Failed and Trouble, unless another has taken its place.
func (t *Tx) NoteTask(ctx context.Context, task Task) error {
	return t.exec(ctx, `UPDATE tasks SET failed = ?, trouble = ? WHERE sha256 = ? AND job = ?`, bit(task.Failed), task.Trouble, task.SHA256, task.Job)
}

// RetryFailed lets the tasks that failed wait again, and returns their number.
func (t *Tx) RetryFailed(ctx context.Context) (int, error) {
	sums, err := column[string](ctx, t, `UPDATE tasks SET failed = 0, trouble = '', job = 0 WHERE failed = 1 RETURNING sha256`)
	return len(sums), err
}

// DropFailed removes the tasks that failed, with their originals, and returns their number.
func (t *Tx) DropFailed(ctx context.Context) (int, error) {
	if err := t.exec(ctx, `DELETE FROM uploads WHERE sha256 IN (SELECT sha256 FROM tasks WHERE failed = 1)`); err != nil {
		return 0, err
	}
	sums, err := column[string](ctx, t, `DELETE FROM tasks WHERE failed = 1 RETURNING sha256`)
	return len(sums), err
}

// Tasks returns all tasks, the oldest first.
func (v *View) Tasks(ctx context.Context) ([]Task, error) {
	return v.tasks(ctx, `ORDER BY accepted, sha256`)
}

// Task returns the task that a job may work on, with its original if it has one, or [ErrNotFound].
func (v *View) Task(ctx context.Context, sha256 string, job int64) (Task, *intel.Original, error) {
	tasks, err := v.tasks(ctx, `AND sha256 = ? AND job = ? AND failed = 0`, sha256, job)
	switch {
	case err != nil:
		return Task{}, nil, err
	case len(tasks) == 0:
		return Task{}, nil, ErrNotFound
	case tasks[0].Kind != Ingest:
		return tasks[0], nil, nil
	}
	original, err := v.original(ctx, `SELECT carrier, data FROM tasks WHERE sha256 = ?`, sha256)
	return tasks[0], original, err
}

func (v *View) tasks(ctx context.Context, rest string, arguments ...any) ([]Task, error) {
	query := `SELECT sha256, kind, name, job, accepted, failed, trouble FROM tasks WHERE ` + v.seesAll() + ` ` + rest
	return collect(ctx, v, query, arguments, func(t *Task) args {
		return args{&t.SHA256, &t.Kind, &t.Name, &t.Job, instant{&t.Accepted}, &t.Failed, &t.Trouble}
	})
}

// seesAll is the condition for rows that may tell of a report of any marking.
func (v *View) seesAll() string {
	if v.viewer.level() < level(intel.TLPRed) {
		return "FALSE"
	}
	return "TRUE"
}
