package pdf_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/internal/read/limit"
)

func children(pid int) []string {
	var found []string
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, stat := range stats {
		if id := filepath.Base(filepath.Dir(stat)); slices.Index(status(id), fmt.Sprint(pid)) == 1 {
			found = append(found, id)
		}
	}
	return found
}

// status returns a process's state, its parent and more, or nothing if it has gone.
func status(pid string) []string {
	text, _ := os.ReadFile("/proc/" + pid + "/stat")
	_, fields, _ := strings.Cut(string(text), ") ")
	return strings.Fields(fields)
}

func TestAWorkerIsStartedLateReusedAndStopped(t *testing.T) {
	r := newReader(t, options(limit.Default()))
	if started := children(os.Getpid()); len(started) != 0 {
		t.Fatalf("before any Read: %v", started)
	}
	mustRecover(t, r)
	first := children(os.Getpid())
	mustRecover(t, r)
	if second := children(os.Getpid()); len(first) != 1 || !slices.Equal(first, second) {
		t.Errorf("workers were %v and then %v", first, second)
	}
	if err := r.Close(); err != nil || len(children(os.Getpid())) != 0 {
		t.Errorf("after Close: error %v, workers %v", err, children(os.Getpid()))
	}
}

func TestAStuckWorkerDiesWithItsParent(t *testing.T) {
	parent := exec.CommandContext(t.Context(), os.Args[0], "as-parent")
	out, _ := parent.StdoutPipe()
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	said, _ := bufio.NewReader(out).ReadString('\n')
	time.Sleep(300 * time.Millisecond) // For the slow file to arrive.
	workers := children(parent.Process.Pid)
	_ = parent.Process.Kill()
	_ = parent.Wait()
	if len(workers) != 1 {
		t.Fatalf("the parent said %q and had workers %v", said, workers)
	}
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if s := status(workers[0]); len(s) == 0 || s[0] == "Z" {
			return
		}
	}
	t.Error("the worker outlived its parent")
}
