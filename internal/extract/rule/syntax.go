package rule

import (
	"errors"
	"fmt"

	"github.com/VirusTotal/gyp"
	gyperror "github.com/VirusTotal/gyp/error"

	"github.com/dossier-cti/dossier/intel"
)

// checkSyntax faults each YARA rule that its parser refuses, as when a page's footer stands inside it.
// One such rule would stop an engine from loading all the others, and OpenCTI from importing the report that lists it.
func checkSyntax(found []listing) {
	for i, rule := range found {
		if rule.language != intel.YARA || rule.fault != "" {
			continue
		}
		_, err := gyp.ParseString(rule.text)
		if refusal, ok := errors.AsType[gyperror.Error](err); ok {
			// The parser's words would repeat the report's.
			found[i].fault = fmt.Sprintf("the rule would not compile, for a mistake at its line %d", max(refusal.Line, 1))
		}
	}
}
