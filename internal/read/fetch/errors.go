package fetch

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const saveInstead = "save the page from a browser and give the file"

// The errors for an address that is not asked at all.
var (
	ErrNotWeb   = errors.New("it is not a valid http or https address")
	ErrInternal = errors.New("it leads to a private or local address, which is fetched only if you name it")
)

// A StatusError is a server's refusal.
type StatusError struct {
	Code int
	// RetryAfter is how long the server asks to be left alone, if it says.
	RetryAfter time.Duration
}

func newStatusError(response *http.Response) *StatusError {
	e, after := &StatusError{Code: response.StatusCode}, response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(after, 10, 32); err == nil {
		e.RetryAfter = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(after); err == nil {
		e.RetryAfter = time.Until(at)
	}
	return e
}

// Passing reports whether the same request may succeed later.
func (e *StatusError) Passing() bool {
	return e.Code == http.StatusTooManyRequests || e.Code >= http.StatusInternalServerError
}

func (e *StatusError) Error() string {
	code := e.Code
	// The server's own words for the status are not shown: they could be anything.
	answer := strings.TrimSpace(fmt.Sprintf("the server answered %d %s", code, http.StatusText(code)))
	switch {
	case code == http.StatusUnauthorized, code == http.StatusForbidden, code == http.StatusAccepted: // the last comes with a check for robots
		return answer + "; " + saveInstead
	case code == http.StatusNotFound, code == http.StatusGone:
		return answer + "; check the address"
	case e.Passing():
		return answer + "; try again later"
	}
	return answer
}

// describe words a failed download without the address, which may hold a password.
func describe(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if errors.Is(err, ErrInternal) {
		return ErrInternal
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("the download is truncated: the server closed the connection early")
	}
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("the server's certificate is not trusted: %w", bad.Err)
	}
	failed, ok := errors.AsType[*net.OpError](err)
	if !ok {
		return err
	}
	if failed.Op == "proxyconnect" {
		return fmt.Errorf("the proxy cannot be reached; check HTTP_PROXY and HTTPS_PROXY: %w", failed.Err)
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("the host cannot be found (%s); check the address and the network", lookup.Err)
	}
	return fmt.Errorf("the connection failed: %w", failed.Err)
}
