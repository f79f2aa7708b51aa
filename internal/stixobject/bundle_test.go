package stixobject_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/jsonstream"
	"github.com/dossier-cti/dossier/internal/stixobject"
)

func TestStreamAndPutWriteTheSameCommonProperties(t *testing.T) {
	var out bytes.Buffer
	b := stixobject.Open(&out, &intel.Report{Document: &intel.Document{Metadata: intel.Metadata{Publisher: "Vendor", TLP: intel.TLPRed}}})
	c := b.Claim("note", 40)
	c.References, c.Extensions = b.Source(), map[string]any{"a": "b"}
	for field, value := range reflect.ValueOf(c).Fields() {
		if value.IsZero() {
			t.Errorf("the test does not set %s", field.Name)
		}
	}
	b.Put(c)
	for range 2 {
		b.Stream(c, stixobject.OpenCTI{Score: 1}, func(*jsonstream.Writer) {})
	}
	var bundle struct{ Objects []json.RawMessage }
	if b.Close() != nil || json.Unmarshal(out.Bytes(), &bundle) != nil || len(bundle.Objects) != 4 || !bytes.Equal(bundle.Objects[2], bundle.Objects[3]) {
		t.Errorf("got %s", &out)
	}
}
