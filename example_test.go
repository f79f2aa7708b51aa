package dossier_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/blocklist"
	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/intel"
)

func Example() {
	extractor := dossier.New(dossier.Options{})
	defer extractor.Close()

	report, err := extractor.File(context.Background(), "examples/report.md")
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(report.Document.Title)
	for _, entity := range intel.Kept(report.Entities) {
		if entity.Kind == intel.Actor || entity.Kind == intel.Malware {
			fmt.Println(entity.Kind, entity.Name, entity.Aliases)
		}
	}
	// Unordered output:
	// SLATEFINCH: a new backdoor in European energy networks
	// actor Copper Wren [UNC9204]
	// malware SLATEFINCH []
}

// Every observable has a role, with the reason and the words that it rests on.
func ExampleExtractor_Read() {
	extractor := dossier.New(dossier.Options{OnlyIndicators: true})
	defer extractor.Close()

	note := "The loader calls 203.0.113[.]9. It uploads to dropbox[.]com."
	report, err := extractor.Read(context.Background(), "note.txt", strings.NewReader(note))
	if err != nil {
		log.Print(err)
		return
	}
	for _, o := range report.Observables {
		fmt.Printf("%s: %s, indicator %t, from %q\n", o.Value, o.Role, o.Indicator, o.Evidence[0].Quote)
	}
	// Output:
	// 203.0.113.9: attacker, indicator true, from "The loader calls 203.0.113[.]9."
	// dropbox.com: abused-service, indicator false, from "It uploads to dropbox[.]com."
}

func Example_stix() {
	extractor := dossier.New(dossier.Options{OnlyIndicators: true})
	defer extractor.Close()

	report, err := extractor.Read(context.Background(), "note.txt", strings.NewReader("C2: relay[.]example"))
	var bundle bytes.Buffer
	if err == nil {
		err = stix.Write(&bundle, report)
	}
	var parsed struct {
		Objects []struct{ Type, Pattern string }
	}
	if err == nil {
		err = json.Unmarshal(bundle.Bytes(), &parsed)
	}
	if err != nil {
		log.Print(err)
		return
	}
	for _, object := range parsed.Objects {
		fmt.Println(strings.TrimSpace(object.Type + " " + object.Pattern))
	}
	// Output:
	// domain-name
	// indicator [domain-name:value = 'relay.example']
	// relationship
	// report
}

// One list for several reports. What either knows as a legitimate service stays off it.
func Example_blocklist() {
	extractor := dossier.New(dossier.Options{OnlyIndicators: true})
	defer extractor.Close()

	var list blocklist.List
	for _, note := range []string{"TLP:GREEN\n\nC2: relay[.]example", "It calls relay[.]example. It uploads to dropbox[.]com."} {
		report, err := extractor.Read(context.Background(), "note.txt", strings.NewReader(note))
		if err != nil {
			log.Print(err)
			return
		}
		list.Add(report)
	}
	if err := list.Write(os.Stdout); err != nil {
		log.Print(err)
	}
	// Output:
	// # TLP:GREEN
	// # Extracted by Dossier and not yet reviewed.
	// # From 2 reports, undated.
	//
	// # domain
	// relay.example
}
