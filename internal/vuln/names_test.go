package vuln

import "testing"

func TestAProductThatIsAlsoAPackageHasBothNames(t *testing.T) {
	both := Affected{Vendor: "Heron Foundation", Product: "Heron Broker", Ecosystem: "Maven", Package: "org.heron:clients"}
	for _, other := range []Affected{{Vendor: "heron", Product: "broker"}, {Product: "org.heron:clients"}} {
		if !both.SameProduct(&other) {
			t.Errorf("%s is not found", other)
		}
	}
}
