package network_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/network"
)

const hosts = `host,ip,product,version
web-1,198.51.100.1,Heron Gateway,4.1
web-2,198.51.100.2,Heron Gateway,4.1
db.corp.example,10.0.1.5,Reed DB,9
desk,10.0.2.5,Wren Office,1
`

func read(t testing.TB, yaml string, more ...string) (*estate.Network, error) {
	t.Helper()
	files := network.Given{"hosts.csv": []byte(hosts), "net.yaml": []byte(yaml)}
	for pair := range slices.Chunk(more, 2) {
		files[pair[0]] = []byte(pair[1])
	}
	return network.Read(t.Context(), files, slices.Sorted(maps.Keys(files)))
}

func mustRead(t testing.TB, yaml string, more ...string) *estate.Network {
	t.Helper()
	n, err := read(t, yaml, more...)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func zonesOf(n *estate.Network) (all []string) {
	for _, a := range n.Assets {
		all = append(all, a.Name+":"+strings.Join(a.Zones, "+"))
	}
	return all
}

func connectionsOf(n *estate.Network) (all []string) {
	for _, c := range n.Connections {
		all = append(all, fmt.Sprint(c.From.Zone, c.From.Asset, ">", c.To.Zone, c.To.Asset, c.Ports))
	}
	return all
}

func want(t *testing.T, got []string, wanted string) {
	t.Helper()
	if text := strings.Join(got, " "); text != wanted {
		t.Errorf("got  %s\nwant %s", text, wanted)
	}
}

func TestTheNarrowestRangeAndThenANameDecideTheZone(t *testing.T) {
	n := mustRead(t, "zones:\n  data: 10.0.1.0/24\n  inside: 10.0.0.0/8\n  dmz: 198.51.100.0/24\n  admin: WEB-2\n")
	want(t, zonesOf(n), "web-1:dmz web-2:admin db.corp.example:data desk:inside")
}

func TestAnAssetWithTwoAddressesStandsInBothZones(t *testing.T) {
	n := mustRead(t, "assets:\n  web-1: 10.0.2.9\nzones: {dmz: web-*, inside: 10.0.0.0/8}\n")
	want(t, zonesOf(n)[:2], "web-1:dmz+inside web-2:dmz")
}

func TestSpellingsGiveTheSameNetwork(t *testing.T) {
	const zones = "zones: {dmz: web-*, inside: 10.0.0.0/8}\n"
	for _, connections := range []string{
		"connections:\n  - from: dmz\n    to: db\n    ports: [5432, 8000-8100]\n",
		"Connection: DMZ -> 10.0.1.5 on tcp/5432, 8000 - 8100\r\n",
		"CONNECTIONS:\n\n  - {From: dmz, To: [DB.corp.example], port: '5432'}\n",
	} {
		got := connectionsOf(mustRead(t, "\ufeff"+zones+connections))
		if len(got) != 1 || !strings.HasPrefix(got[0], "dmz>db.corp.example[{5432 5432}") {
			t.Errorf("%q gives %v", connections, got)
		}
	}
}

func TestSilenceOpensEverythingAndSaysSo(t *testing.T) {
	n := mustRead(t, "zones: {dmz: web-*, inside: db}\nconnections: []\n")
	want(t, connectionsOf(n), "unzoned>dmz[] unzoned>inside[] unzoned>internet[] dmz>unzoned[] inside>unzoned[] internet>unzoned[]")
	said := strings.Join(n.Assumptions, "\n")
	for _, part := range []string{"No zone holds desk", `"users" is not given`, "starts on the internet", "every asset is one"} {
		if !strings.Contains(said, part) {
			t.Errorf("%q is not among the assumptions:\n%s", part, said)
		}
	}
	if len(n.Goals) != len(n.Assets) || !n.Assets[0].HasUsers {
		t.Errorf("goals %v, users %v", n.Goals, n.Assets[0].HasUsers)
	}
}

func TestFilesAreJoinedByNameOrAddress(t *testing.T) {
	n := mustRead(t, "inventory:\n  - {file: sbom.json, on: web-*}\n",
		"more.csv", "host,ip,product,version\n,10.0.2.5,Kite,2\nDB,,Kite,3\nother,10.0.9.9,Kite,4\n",
		"sbom.json", `{"bomFormat":"CycloneDX","specVersion":"1.5","components":[{"type":"library","name":"rush","version":"1.0"}]}`)
	var got []string
	for _, a := range n.Assets {
		got = append(got, fmt.Sprint(a.Name, len(a.Software)))
	}
	want(t, got, "web-12 web-22 desk2 DB2 other1")
}

func TestMistakesGiveTheirLines(t *testing.T) {
	for yaml, wanted := range map[string]string{
		"name: x\nconections: []\n":                          `net.yaml:2: "conections" is no key here`,
		"zones:\n  dmz: 10.0.0.0/33\n":                       "net.yaml:2: \"10.0.0.0/33\" is no range",
		"zones:\n  a: 10.0.0.0/8\n  b: 10.0.0.0/8\n":         `net.yaml:3: 10.0.1.5 is in the zone "a" on line 2 too`,
		"zones:\n  a: web-1\n  A: web-2\n":                   `net.yaml:3: "A" is on line 2 already`,
		"zones:\n  desk: web-1\n":                            `net.yaml:2: "desk" is an asset's name too`,
		"zones:\n  a: [web-9]\n":                             `net.yaml:2: no inventory lists "web-9"`,
		"connections:\n  - internet -> dmx\n":                `net.yaml:2: "dmx" is no zone`,
		"connections:\n  - internet -> db on https\n":        `net.yaml:2: "https" is no port`,
		"connections:\n  - internet db\n":                    `net.yaml:2: "internet db" is no connection`,
		"connections:\n  - from: db\n":                       `net.yaml:2: this entry has no "to"`,
		"trust:\n  - {from: db, to: desk, gives: all}\n":     `net.yaml:2: "all" is no hold`,
		"goals:\n  - asset: db\n    weight: high\n":          `net.yaml:3: "high" is no weight`,
		"goals: internet\n":                                  "net.yaml:1: this goal's zone holds no asset",
		"inventory:\n  - /etc/passwd\n":                      `net.yaml:2: there is no file "/etc/passwd"`,
		"inventory:\n  - {file: hosts.csv, on: db}\n":        "net.yaml:2: hosts.csv lists 4 assets",
		"name: x\n---\nname: y\n":                            "net.yaml:2: a second document",
		"zones:\n\tdmz: web-1\n":                             "net.yaml: line 2:",
		"- a\n":                                              "net.yaml:1: keys with values must stand here",
		"# nothing\n":                                        "net.yaml is empty",
		"name: " + strings.Repeat("x", network.MaxBytes+100): "has more than 8 MB",
	} {
		if _, err := read(t, yaml); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("%.60q gives %v, want %s", yaml, err, wanted)
		}
	}
}

func TestAliasesCannotMultiplyWithoutEnd(t *testing.T) {
	yaml := "users: &many [" + strings.Repeat("db,", 5000) + "]\ntrust:\n" + strings.Repeat("  - {from: db, to: *many}\n", 5000)
	if _, err := read(t, yaml); err == nil || !strings.Contains(err.Error(), "once its aliases are written out") {
		t.Error(err)
	}
}

func FuzzNetworkFile(f *testing.F) {
	f.Add("zones: {dmz: web-*, in: 10.0.0.0/8}\nconnections: [dmz -> in on 22]\ntrust: {from: db, to: in}\ngoals: db", "block dmz to db on 22")
	f.Add("assets: {a: {settings: {x: on}}}\ncredentials: {on: a, opens: any}\nentry: {asset: a, hold: root}", `rotate "credential 1"`)
	f.Fuzz(func(t *testing.T, yaml, change string) {
		n, err := read(t, yaml)
		if err == nil {
			n, err = network.Change(n, []string{change})
		}
		if err != nil {
			return
		}
		known := map[estate.Place]bool{}
		for _, zone := range n.Zones {
			known[estate.Place{Zone: zone}] = true
		}
		for _, a := range n.Assets {
			if known[estate.Place{Asset: a.Name}] || len(a.Zones) == 0 {
				t.Fatalf("%q is there twice, or has no zone", a.Name)
			}
			known[estate.Place{Asset: a.Name}] = true
		}
		for _, c := range n.Connections {
			if !known[c.From] || !known[c.To] {
				t.Fatalf("%v has an end that is not in the network", c)
			}
		}
	})
}

func TestAnAssetListCanDenyUsers(t *testing.T) {
	n := mustRead(t, "name: x\n", "more.csv", "host,product,users\nweb-1,,no\ndesk,,yes\n")
	var got []string
	for _, a := range n.Assets {
		got = append(got, fmt.Sprint(a.HasUsers))
	}
	want(t, got, "false true true true")
}
