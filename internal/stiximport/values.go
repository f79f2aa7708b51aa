package stiximport

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/stated"
	"github.com/dossier-cti/dossier/internal/lazy"
	"github.com/dossier-cti/dossier/internal/stixparse"
)

// observed returns an observable object as the comparisons that would match it, so that objects and patterns are read alike.
func observed(stixType string, properties map[string]any) (comparisons []stixparse.Comparison) {
	add := func(path, value string) {
		if c := (stixparse.Comparison{Type: stixType, Property: path, Values: []string{value}}); describesFile(c) || plainKind(c) != "" {
			comparisons = append(comparisons, c)
		}
	}
	flatten("", properties, add)
	// The Attack Flow builder writes hashes as the free text that its user typed.
	typed, _ := properties["hashes"].(string)
	for _, m := range typedHash().FindAllStringSubmatch(typed, len(intel.FileHashes())) {
		add("hashes."+m[1], m[2])
	}
	return comparisons
}

var typedHash = lazy.Regexp(`(?i)\b(MD5|SHA-?\d+)\W+([0-9a-f]+)\b`)

// observablesIn returns the values that some comparisons name. Those of one file make one observable.
func observablesIn(comparisons []stixparse.Comparison) (found []intel.Observable) {
	var file *intel.Observable
	for _, c := range comparisons {
		for _, value := range c.Values {
			if !describesFile(c) {
				if o, ok := stated.As(plainKind(c), value); ok {
					found = append(found, o)
				}
				continue
			}
			if file == nil || !addDetail(file.File, c.Property, value) {
				found = appendFile(found, file)
				file = &intel.Observable{Kind: intel.File, File: &intel.FileDetails{}}
				addDetail(file.File, c.Property, value)
			}
			if c.Type == "x509-certificate" {
				file.Kind = intel.Certificate
			}
		}
	}
	return appendFile(found, file)
}

func describesFile(c stixparse.Comparison) bool {
	named := c.Type == "file" && (c.Property == "name" || c.Property == "parent_directory_ref.path")
	return named || (c.Type == "file" || c.Type == "x509-certificate") && hashKind(c.Property) != ""
}

func hashKind(property string) intel.HashKind {
	name := intel.HashKind(strings.ReplaceAll(strings.ToLower(property[strings.LastIndexByte(property, '.')+1:]), "-", ""))
	if name == intel.Imphash || name == intel.Authentihash || strings.HasPrefix(property, "hashes.") && slices.Contains(intel.FileHashes(), name) {
		return name
	}
	return ""
}

// addDetail reports false if the file has another value for the property, and so is another file. It passes over a malformed hash.
func addDetail(file *intel.FileDetails, property, value string) bool {
	kind := hashKind(property)
	if kind == "" {
		field := &file.Directory
		if property == "name" {
			field = &file.Name
		}
		free := *field == ""
		*field = cmp.Or(*field, line(value))
		return free
	}
	value = strings.ToLower(strings.TrimSpace(value))
	digits := map[intel.HashKind]int{intel.MD5: 32, intel.Imphash: 32, intel.SHA1: 40, intel.SHA256: 64, intel.Authentihash: 64, intel.SHA512: 128}[kind]
	switch {
	case len(value) != digits || strings.Trim(value, "0123456789abcdef") != "":
	case file.Hashes[kind] != "":
		return file.Hashes[kind] == value
	case file.Hashes == nil:
		file.Hashes = map[intel.HashKind]string{kind: value}
	default:
		file.Hashes[kind] = value
	}
	return true
}

func appendFile(found []intel.Observable, file *intel.Observable) []intel.Observable {
	if file == nil {
		return found
	}
	for _, kind := range intel.FileHashes() {
		file.Value = cmp.Or(file.Value, file.File.Hashes[kind])
	}
	if directory := file.File.Directory; file.Value == "" && file.File.Name != "" {
		if file.Value = file.File.Name; strings.Contains(directory, "/") {
			file.Value = directory + "/" + file.Value
		} else if directory != "" {
			file.Value = directory + `\` + file.Value
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(file.File.Hashes)) {
		file.Value = cmp.Or(file.Value, file.File.Hashes[kind])
	}
	if file.Value == "" {
		return found
	}
	return append(found, *file)
}

// plainKind returns the kind of observable that a comparison tests, or "". Any host counts as a domain name.
func plainKind(c stixparse.Comparison) intel.ObservableKind {
	switch c.Type + ":" + c.Property {
	case "ipv4-addr:value", "ipv6-addr:value", "domain-name:value", "hostname:value", "domain-name:resolves_to_refs[*].value",
		"network-traffic:dst_ref.value", "network-traffic:src_ref.value":
		return intel.DomainName
	case "url:value":
		return intel.URL
	case "email-addr:value", "email-message:from_ref.value", "email-message:sender_ref.value":
		return intel.Email
	case "windows-registry-key:key":
		return intel.RegistryKey
	case "directory:path":
		return intel.Directory
	case "mutex:name":
		return intel.Mutex
	case "user-account:user_id", "cryptocurrency-wallet:value":
		return intel.Wallet
	}
	return ""
}
