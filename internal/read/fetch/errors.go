package fetch

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
)

const saveInstead = "save the page from a browser and give the file"

func statusError(code int) error {
	// The server's own words for the status are not shown: they could be anything.
	answer := strings.TrimSpace(fmt.Sprintf("the server answered %d %s", code, http.StatusText(code)))
	switch {
	case code == http.StatusUnauthorized, code == http.StatusForbidden:
		return fmt.Errorf("%s; %s", answer, saveInstead)
	case code == http.StatusNotFound, code == http.StatusGone:
		return fmt.Errorf("%s; check the address", answer)
	case code == http.StatusTooManyRequests, code >= http.StatusInternalServerError:
		return fmt.Errorf("%s; try again later", answer)
	}
	return errors.New(answer)
}

// describe words a failed download without the address, which may hold a password.
func describe(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if errors.Is(err, errInternal) {
		return errInternal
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
