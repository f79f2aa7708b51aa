package attackflow

import (
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/flowview"
	"github.com/dossier-cti/dossier/internal/stixobject"
)

// An involved object is one that an action has no property for.
type involved struct{ id, remark string }

// addInvolved adds what a step involves. Its first command and the victim's things go in the action, and the rest is returned.
func (b *builder) addInvolved(s flowview.Step, a *action) (rest []involved) {
	for i, command := range s.Commands {
		if id := b.addProcess(command); i == 0 {
			a.Command = id
		} else {
			rest = append(rest, involved{id: id})
		}
	}
	for _, e := range s.Entities {
		id, _ := b.AddEntity(e)
		rest = append(rest, involved{id: id})
	}
	for _, o := range s.Observables {
		remark := "Role: " + string(o.Role) + "; " + o.Why
		if o.Unverified {
			remark += ". Read by OCR, and may be misread"
		}
		if id := b.AddObservable(o); o.Role == intel.RoleVictim {
			a.Assets = append(a.Assets, b.addAsset(o, id))
		} else if id != "" {
			rest = append(rest, involved{id, remark})
		}
	}
	return rest
}

func (b *builder) addProcess(command string) string {
	// The specification gives a process a random id, of version 4. A hash in that form keeps the output repeatable.
	const version = len("process--xxxxxxxx-xxxx-")
	claim := b.Claim("process", 0, command)
	claim.ID = claim.ID[:version] + "4" + claim.ID[version+1:]
	o := struct {
		stixobject.Common
		CommandLine string `json:"command_line"`
	}{stixobject.Common{Type: claim.Type, SpecVersion: claim.SpecVersion, ID: claim.ID, Markings: claim.Markings}, command}
	return b.Add(o.ID, o)
}

func (b *builder) addAsset(o intel.Observable, object string) string {
	asset := struct {
		extended
		Name        string `json:"name"`
		Description string `json:"description"`
		Object      string `json:"object_ref,omitempty"`
	}{extend(b.Claim("attack-asset", stixobject.Percent(o.Finding), o.ID)), o.Value, caption.Quotation(o.Finding), object}
	return b.Add(asset.ID, asset)
}
