package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/extract/indicator/stated"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// anyObservable is the kind that leaves it to a value's shape.
const anyObservable = "observable"

func isObservable(kind string) bool {
	return slices.Contains([]intel.ObservableKind{
		anyObservable, intel.IPv4, intel.IPv6, intel.DomainName, intel.URL, intel.Email, intel.File,
		intel.Directory, intel.RegistryKey, intel.Mutex, intel.Wallet, intel.Certificate,
	}, intel.ObservableKind(kind))
}

func isHarmless(role intel.Role) bool { return role == intel.RoleBenign || role == intel.RoleCitation }

// observable returns one as an analysis would spell and identify it, without a role or evidence.
func (e editor) observable(kind, value string) (*intel.Observable, error) {
	if !isObservable(kind) {
		return nil, fmt.Errorf("%.40q is no kind of observable", kind)
	}
	o, ok := read(intel.ObservableKind(kind), strings.ReplaceAll(value, "\n", ""))
	if !ok {
		return nil, fmt.Errorf("%.80q is no whole %s; give the value as the name, or another kind", value, kind)
	}
	if o.File != nil && len(o.File.Hashes) > 0 {
		e.recognise(&o)
	}
	o.ID = intel.FindingID(string(o.Kind), o.Value)
	return &o, nil
}

// recognise makes a hash the sample that the report knows by it, among others.
func (e editor) recognise(o *intel.Observable) {
	for it := range e.draft.All() {
		if other := it.Observable; other != nil && other.Kind == o.Kind && slices.Contains(review.Identifiers(other), o.Value) {
			o.Value, o.File = other.Value, other.File
			return
		}
	}
}

func read(kind intel.ObservableKind, value string) (o intel.Observable, ok bool) {
	value = strings.TrimSpace(value)
	typed, isTyped := scan.Typed(scan.Refang(value))
	if matches := scan.Text(value); kind == anyObservable && len(matches) > 0 {
		kind, value = matches[0].Kind.Observable(), matches[0].Value
		typed, isTyped = scan.Typed(value)
	} else if kind == anyObservable && isTyped {
		kind = typed.Kind.Observable()
	}
	switch kind {
	case anyObservable, "":
		return o, false
	case intel.File, intel.Certificate:
		if isTyped && typed.Kind == scan.Hash {
			return intel.Observable{Kind: kind, Value: typed.Value, File: &intel.FileDetails{Hashes: map[intel.HashKind]string{typed.HashKind(): typed.Value}}}, true
		}
		o, ok = stated.As(kind, value)
		directory, name := stated.SplitPath(o.Value)
		if o.File = (&intel.FileDetails{Directory: directory, Name: name}); name == "" {
			o.Kind, o.File = intel.Directory, nil
		}
		// Digits alone are a hash that was cut short.
		return o, ok && kind == intel.File && strings.Trim(o.Value, "0123456789abcdefABCDEF.…") != ""
	case intel.IPv4, intel.IPv6, intel.DomainName:
		if isTyped && typed.Kind.Observable() == kind {
			return intel.Observable{Kind: kind, Value: typed.Value}, true
		}
		o, ok = stated.As(intel.DomainName, value)
		return o, ok && o.Kind == kind
	case intel.URL, intel.Email:
		o, ok = stated.As(kind, value)
		typed, isTyped = scan.Typed(o.Value)
		return o, ok && isTyped && typed.Kind.Observable() == kind
	default:
		return stated.As(kind, value)
	}
}

// corrected returns an observable with the kind, value and role of an edit.
func (e editor) corrected(old *intel.Observable, edit intel.Edit) (now *intel.Observable, err error) {
	if now = new(*old); edit.Kind != "" || edit.Name != "" {
		if now, err = e.observable(cmp.Or(edit.Kind, string(old.Kind)), cmp.Or(edit.Name, old.Value)); err != nil {
			return nil, err
		}
		if now.Value == old.Value && now.File != nil && old.File != nil {
			now.File = old.File
		}
	}
	if edit.Role == "" && isHarmless(old.Role) {
		edit.Role = intel.RoleAttacker
	}
	return now, e.assign(now, cmp.Or(edit.Role, old.Role))
}

// assign gives an observable a role on an analyst's word, who has then read the value too.
func (e editor) assign(o *intel.Observable, role intel.Role) error {
	if !slices.Contains([]intel.Role{intel.RoleAttacker, intel.RoleVictim, intel.RoleService, intel.RoleUnknown}, role) {
		return fmt.Errorf("%.40q is no role of a kept value; use attacker, victim, abused-service or unknown", role)
	}
	// The analysis also sets aside what only looks like a value.
	if _, whole := read(o.Kind, o.Value); !o.Kept() && (!whole || o.Kind == intel.File && o.File == nil) {
		return fmt.Errorf("%.80q is no whole %s; rename it to its right value", o.Value, o.Kind)
	}
	if o.Review == intel.Rejected && o.Role == role && !o.Unverified && o.Method != intel.MethodRemembered {
		return nil // It comes back as it was.
	}
	specific := o.Kind != intel.Directory
	if o.File != nil && len(o.File.Hashes) > 0 {
		specific = slices.ContainsFunc(intel.FileHashes(), func(kind intel.HashKind) bool { return o.File.Hashes[kind] != "" })
	} else if o.File != nil {
		specific = o.File.Directory != "" || !e.catalog.SystemFile(strings.ToLower(o.File.Name))
	}
	o.Role, o.Why, o.Unverified, o.Indicator = role, "an analyst says so", false, role == intel.RoleAttacker && specific
	return nil
}
