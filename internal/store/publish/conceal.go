package publish

import "strings"

// Conceal plans the withdrawal of a report of which nothing may stay readable. All of its rows go, and each id
// that was its own gets a revocation that says nothing else, for the readers who could have had it.
func Conceal(held []Object, now int64) (plan Plan, err error) {
	plan.Withdrawn = map[string]int{}
	for _, o := range held {
		plan.Remove = append(plan.Remove, o.Added)
		if o.Standing != Live && o.Standing != Revoked {
			continue
		}
		p, err := o.properties()
		if err != nil {
			return plan, err
		}
		plan.revoke(o, blank(p), now)
	}
	// A digest would let a guess at the value be checked.
	for i := range plan.Revoke {
		plan.Revoke[i].Pattern = ""
	}
	return plan, nil
}

// blank keeps what identifies an object, and fills in what STIX requires of its type. The fillers differ
// from object to object, or platforms that merge by name or pattern would make one thing of them all.
func blank(p properties) properties {
	b := properties{}
	for _, name := range []string{"type", "spec_version", "id", "created", "object_marking_refs"} {
		if p[name] != nil {
			b[name] = p[name]
		}
	}
	kind, uuid, _ := strings.Cut(p.text("id"), "--")
	// A true reference would tell a value, as the ids of shared objects follow from their content.
	words, nothing := "Withdrawn "+uuid, "identity--"+uuid
	switch kind {
	case "relationship":
		b.set("relationship_type", "related-to")
		b.set("source_ref", nothing)
		b.set("target_ref", nothing)
		return b
	case "note":
		b.set("content", words)
		b.set("object_refs", []string{nothing})
		return b
	case "report":
		b["published"] = p["created"]
		b.set("object_refs", []string{nothing})
	case "indicator":
		b["valid_from"] = p["created"]
		b.setTime("valid_until", p.time("created").Add(day))
		b.set("pattern", "[domain-name:value = '"+uuid+".invalid']")
		b.set("pattern_type", "stix")
	case "location":
		b.set("region", uuid)
	case "malware":
		b.set("is_family", true)
	}
	b.set("name", words)
	return b
}
