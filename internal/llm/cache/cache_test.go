package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

func has(c *Cache, subject, request string) bool {
	_, ok := c.Get(subject, []byte(request))
	return ok
}

func TestAnswersArePrivate(t *testing.T) {
	c := &Cache{Folder: filepath.Join(t.TempDir(), "llm")}
	c.Put("report", []byte("question"), []byte("Veldmark"))
	if answer, _ := c.Get("report", []byte("question")); string(answer) != "Veldmark" || has(c, "report", "other") {
		t.Errorf("got %q", answer)
	}
	name, _ := c.entry("report", []byte("question"))
	data, _ := os.ReadFile(name)
	if bytes.Contains(data, []byte("Veldmark")) {
		t.Error("the answer is stored in the clear")
	}
	for _, path := range []string{name, filepath.Dir(name), c.Folder} {
		if info, err := os.Stat(path); err != nil || info.Mode()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s is open to others (%v)", path, err)
		}
	}
	if err := os.WriteFile(name, data[1:], 0o600); err != nil || has(c, "report", "question") {
		t.Errorf("a damaged answer is used (%v)", err)
	}
}

func TestForget(t *testing.T) {
	c := &Cache{Folder: t.TempDir()}
	for _, subject := range []string{"deleted", "other", Replies} {
		c.Put(subject, []byte("q"), []byte("a"))
	}
	if err := c.Forget("deleted"); err != nil || has(c, "deleted", "q") || has(c, Replies, "q") || !has(c, "other", "q") {
		t.Errorf("the wrong answers stay (%v)", err)
	}
}

func TestPruning(t *testing.T) {
	c := &Cache{Folder: t.TempDir()}
	stranger := filepath.Join(c.Folder, "notes", "mine.txt")
	age := func(name string, by time.Duration) {
		if err := os.Chtimes(name, time.Time{}, time.Now().Add(-by)); err != nil {
			t.Fatal(err)
		}
	}
	if os.Mkdir(filepath.Dir(stranger), 0o700) != nil || os.WriteFile(stranger, nil, 0o600) != nil {
		t.Fatal("cannot write")
	}
	age(stranger, 2*MaxAge)
	for request, by := range map[string]time.Duration{"new": 0, "older": time.Hour, "expired": MaxAge + time.Hour} {
		c.Put("s", []byte(request), make([]byte, 100))
		name, _ := c.entry("s", []byte(request))
		age(name, by)
	}
	if next := (&Cache{Folder: c.Folder}); has(next, "s", "expired") || !has(next, "s", "older") {
		t.Error("the next run should drop just the expired answer")
	}
	c.prune(200)
	if _, err := os.Stat(stranger); err != nil || has(c, "s", "older") || !has(c, "s", "new") {
		t.Errorf("just the older answer should make room (%v)", err)
	}
}
