package labels

import (
	"encoding/json"
	"errors"

	"github.com/dossier-cti/dossier/intel"
)

// A Sentence is UTF-8 bytes of the report's text, with the techniques and tactics that they show, if any.
// It is written [start, end, id...].
type Sentence struct {
	intel.Span
	IDs []string
}

// MarshalJSON writes the list.
func (s Sentence) MarshalJSON() ([]byte, error) {
	parts := []any{s.Start, s.End}
	for _, id := range s.IDs {
		parts = append(parts, id)
	}
	return json.Marshal(parts)
}

// UnmarshalJSON reads the list.
func (s *Sentence) UnmarshalJSON(data []byte) error {
	wrong := errors.New(`a sentence must be two offsets and then its ids, as in [120, 188, "T1059.001"]`)
	var parts []json.RawMessage
	if json.Unmarshal(data, &parts) != nil || len(parts) < 2 || json.Unmarshal(parts[0], &s.Start) != nil || json.Unmarshal(parts[1], &s.End) != nil {
		return wrong
	}
	s.IDs = make([]string, len(parts)-2)
	for i, part := range parts[2:] {
		if json.Unmarshal(part, &s.IDs[i]) != nil {
			return wrong
		}
	}
	return nil
}
