package read

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/dossier-cti/dossier/internal/read/limit"
)

// readFile returns the bytes of a regular file, or of a pipe such as a shell's <(command).
func readFile(ctx context.Context, path string, maxBytes int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, describeFileError(err)
	case info.IsDir():
		return nil, errors.New("it is a directory, not a file")
	case info.Mode()&fs.ModeNamedPipe != 0:
		return readPipe(ctx, path, maxBytes)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a device or socket, not a file")
	case info.Size() > maxBytes:
		return nil, limit.Exceeded("it", maxBytes)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, describeFileError(err)
	}
	defer func() { _ = file.Close() }()
	// The size only saves copying: the file may still be growing.
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, maxBytes+1)); err != nil {
		return nil, describeFileError(err)
	}
	if int64(data.Len()) > maxBytes {
		return nil, limit.Exceeded("it", maxBytes)
	}
	return data.Bytes(), nil
}

func readPipe(ctx context.Context, path string, maxBytes int64) ([]byte, error) {
	// A blocking open would wait for ever on a pipe that nobody writes to.
	pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, describeFileError(err)
	}
	defer func() { _ = pipe.Close() }()
	return readStream(ctx, pipe, maxBytes)
}

// readStream returns as soon as ctx ends, though a read of a terminal or pipe cannot be interrupted.
func readStream(ctx context.Context, in io.Reader, maxBytes int64) ([]byte, error) {
	type result struct {
		data []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		data, err := limit.ReadAll(in, "it", maxBytes)
		done <- result{data, describeFileError(err)}
	}()
	select {
	case r := <-done:
		return r.data, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// describeFileError leaves out the path that the system's errors repeat.
func describeFileError(err error) error {
	pathErr, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return pathErr.Err
	}
	return fmt.Errorf("it cannot be read: %w", pathErr.Err)
}
