// Command probe times calls of the Go API, for bench/run.
//
//	probe DOSSIER
//
// Each line of its input is a [request], which it answers with a line that has the seconds or an error.
// It keeps its models and knowledge bases between calls, as a program would. DOSSIER is the command, which reads PDFs.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/dossier-cti/dossier"
)

type request struct {
	// Call is a key of [probe.calls].
	Call string
	// DB is the knowledge base, for the calls that need one.
	DB   string
	Args []string
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: probe DOSSIER")
	}
	p := newProbe([]string{os.Args[1], "pdf-worker"})
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for in.More() {
		var r request
		if err := in.Decode(&r); err != nil {
			log.Fatal(err)
		}
		var reply struct {
			Seconds float64
			Error   string
		}
		took, err := p.time(context.Background(), r)
		if reply.Seconds = took.Seconds(); err != nil {
			reply.Error = err.Error()
		}
		if err := out.Encode(reply); err != nil {
			log.Fatal(err)
		}
	}
}

func (p *probe) time(ctx context.Context, r request) (took time.Duration, err error) {
	call, known := p.calls()[r.Call]
	if !known {
		return 0, fmt.Errorf("no call is named %q", r.Call)
	}
	if r.DB != "" && p.bases[r.DB] == nil {
		if p.bases[r.DB], err = dossier.OpenBase(ctx, r.DB, dossier.BaseOptions{Create: true}); err != nil {
			return 0, err
		}
	}
	t := &trial{Base: p.bases[r.DB], args: r.Args, start: time.Now()}
	err = call(ctx, t)
	return time.Since(t.start), err
}

// A trial is one run of a call.
type trial struct {
	*dossier.Base
	args  []string
	start time.Time
}

// prepared leaves what the call has done so far out of its time.
func (t *trial) prepared() { t.start = time.Now() }
