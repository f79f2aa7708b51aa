package publish

import "encoding/json"

// openCTI is that platform's own extension. Without it, an indicator that comes over TAXII has the type
// Unknown and the score 50 there. Other clients pass over it, as STIX has them do with any that they do not know.
const openCTI = "extension-definition--ea279b3e-5c71-4632-ac08-831c66a786ba"

type rating struct {
	Kind           string          `json:"extension_type"`
	ObservableType string          `json:"main_observable_type,omitempty"`
	Score          json.RawMessage `json:"score,omitempty"`
	// Detection lets OpenCTI hand the indicator to sensors.
	Detection bool `json:"detection"`
}

// rate tells OpenCTI what an indicator matches, if that is one kind of value, and whether to act on it.
func (p properties) rate(observableType string, detection bool) {
	p.set("extensions", map[string]rating{openCTI: {"property-extension", observableType, p["confidence"], detection}})
}

// stopDetection takes an indicator from OpenCTI's sensors.
func (p properties) stopDetection() {
	var extensions map[string]rating
	if json.Unmarshal(p["extensions"], &extensions) == nil {
		p.rate(extensions[openCTI].ObservableType, false)
	}
}
