package engine

import (
	"errors"
	"fmt"

	"github.com/dossier-cti/dossier/internal/read/limit"
)

// ErrCrashed says that the engine stopped in the middle of a document.
var ErrCrashed = errors.New("the PDF crashed the engine and is probably damaged; print it to a new PDF and try that")

var (
	errPassword  = errors.New("the PDF is password-protected; save a copy without the password, as with qpdf --decrypt")
	errSecurity  = errors.New("the PDF is protected by a certificate or rights management; ask for an unprotected copy")
	errTruncated = errors.New("the PDF is truncated; download or copy it again")
	errDamaged   = errors.New("the PDF is damaged; download or copy it again")
)

func outOfMemory(limits limit.Limits) error {
	return fmt.Errorf("the PDF needs more memory than the limit of %d MB; split it or print it to a new PDF",
		limits.PDFMemoryBytes>>20)
}

// openError explains a code from FPDF_GetLastError.
func openError(code uint32) error {
	const password, security = 4, 5
	switch code {
	case password:
		return errPassword
	case security:
		return errSecurity
	}
	return errDamaged
}
