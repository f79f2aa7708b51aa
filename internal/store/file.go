package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// applicationID marks a SQLite file as ours. It spells "Doss".
const applicationID = 0x446f7373

func (s *Store) openFile(ctx context.Context, name string, options Options) error {
	s.engine, s.label = sqlite{}, name
	// A mistyped URL must neither be echoed with its password nor become a file's name.
	if before, _, ok := strings.Cut(name[len(filepath.VolumeName(name)):], "@"); ok && strings.Contains(before, ":") || strings.Contains(strings.ReplaceAll(name, " ", ""), "password=") {
		s.label = "--db"
		return errors.New("write PostgreSQL's settings as a URL: postgres://USER@HOST/DATABASE")
	}
	path, err := filepath.Abs(name)
	if err == nil {
		err = checkFile(ctx, path, options)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	} else if err != nil {
		return err
	}
	address := fileAddress(path, "rw", options)
	if s.reader, err = openPrepared(address + "&_pragma=query_only(1)&_pragma=cache_size(-8000)"); err != nil {
		return err
	}
	// A connection that is closed takes its prepared statements and its pages with it.
	s.reader.SetMaxIdleConns(8)
	// A transaction that locks at its start waits for its turn. One that locks later would fail.
	// Each statement with several rows copies the pages that it changes to the temporary store.
	s.writer, err = openPrepared(address + "&_txlock=immediate&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)" +
		"&_pragma=" + usualCache + "&_pragma=temp_store(MEMORY)&_pragma=wal_autocheckpoint(4000)")
	if err == nil {
		s.writer.SetMaxOpenConns(1)
	}
	return err
}

func fileAddress(path, mode string, options Options) string {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	address.RawQuery = fmt.Sprintf("mode=%s&_pragma=busy_timeout(%d)", mode, cmp.Or(options.Patience, 15*time.Second).Milliseconds())
	return address.String()
}

// checkFile makes sure that a file is ours, or is new.
func checkFile(ctx context.Context, path string, options Options) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && options.Create:
		return createFile(path)
	case errors.Is(err, fs.ErrNotExist):
		return ErrMissing
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("this is a folder; name a file in it")
	case !info.Mode().IsRegular():
		return errForeign
	case info.Size() == 0 && options.Create:
		return os.Chmod(path, 0o600)
	case info.Size() == 0:
		return ErrEmpty
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	// Closing a file drops all of a process's locks on it. So one that is in use, perhaps by this process, is left to SQLite.
	if _, err := os.Stat(path + "-shm"); err == nil {
		return checkFileInUse(ctx, fileAddress(path, "ro", options))
	}
	return checkHeader(path)
}

func checkFileInUse(ctx context.Context, address string) error {
	db, err := sql.Open("sqlite", address)
	if err != nil {
		return err
	}
	defer db.Close()
	var id int
	if err = db.QueryRowContext(ctx, `PRAGMA application_id`).Scan(&id); err == nil && id != applicationID {
		return errForeign
	}
	return err
}

// checkHeader does without SQLite, which may change a file that it opens, or put others beside it.
func checkHeader(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var header [72]byte
	if _, err := io.ReadFull(file, header[:]); err != nil || string(header[:15]) != "SQLite format 3" || binary.BigEndian.Uint32(header[68:]) != applicationID {
		return errForeign
	}
	return nil
}

// createFile makes an empty file that only its owner can read. SQLite gives its log the same mode.
func createFile(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("its folder does not exist; check the path, or make the folder")
	} else if err != nil {
		return err
	}
	return file.Close()
}
