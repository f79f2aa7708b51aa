package facts

import (
	"context"
	"net/netip"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// A neighbour is a value that bears on another.
type neighbour struct{ value, how string }

func isRange(value *scan.Match) bool {
	_, err := netip.ParsePrefix(value.Value)
	return err == nil
}

// neighbours finds the values that hold one, or that it holds.
func (q *Inquiry) neighbours(ctx context.Context, value *scan.Match) (found []*Finding, err error) {
	// Each takes a few queries, so the limit is for the whole question.
	const most = 200
	var candidates []neighbour
	if q.lookedInside <= most {
		if candidates, err = q.inside(ctx, value); err != nil {
			return nil, err
		}
		room := most - q.lookedInside
		if q.lookedInside += len(candidates); len(candidates) > room {
			q.note("Only %d values within ranges and domains are looked at, and %s has more; ask for less at once.", most, value.Value)
			candidates = candidates[:room]
		}
	}
	for _, n := range append(around(value), candidates...) {
		f, err := q.value(ctx, n.value)
		if err != nil {
			return nil, err
		} else if f != nil {
			f.Near, f.Detail = true, n.how+" · "+f.Detail
			found = append(found, f)
		}
	}
	return found, nil
}

// span returns the addresses that a value stands for, if it is a range or has an address for its host.
func span(value *scan.Match) (netip.Prefix, bool) {
	if p, ok := parseSpan(value.Value); ok {
		return p, true
	}
	return parseSpan(value.Host)
}

func parseSpan(text string) (netip.Prefix, bool) {
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address, address.BitLen()), true
	}
	p, err := netip.ParsePrefix(text)
	return p.Masked(), err == nil
}

// around lists what would hold a value: its host, and the ranges or domains above that.
func around(value *scan.Match) (all []neighbour) {
	if value.Kind == scan.URL || value.Kind == scan.Email {
		all = append(all, neighbour{value.Host, "its host"})
	}
	if own, ok := span(value); ok {
		const widest = 8
		for bits := own.Bits() - 1; bits >= widest; bits-- {
			all = append(all, neighbour{netip.PrefixFrom(own.Addr(), bits).Masked().String(), "a range that holds it"})
		}
		return all
	}
	for _, parent, _ := strings.Cut(value.Host, "."); strings.Contains(parent, "."); _, parent, _ = strings.Cut(parent, ".") {
		all = append(all, neighbour{parent, "a domain above it"})
	}
	return all
}

// inside lists the stored addresses in a range, or the stored names under a domain.
func (q *Inquiry) inside(ctx context.Context, value *scan.Match) (all []neighbour, err error) {
	var keys []graph.Key
	how := "within it"
	if own, _ := span(value); isRange(value) {
		keys, err = q.View.ValuesLike(ctx, sharedStart(own), "")
		keys = slices.DeleteFunc(keys, func(k graph.Key) bool {
			p, ok := parseSpan(k.Name())
			return !ok || p.Bits() <= own.Bits() || !own.Contains(p.Addr())
		})
	} else if value.Kind == scan.Domain {
		how = "a name under it"
		keys, err = q.View.ValuesLike(ctx, "", "."+value.Value)
		keys = slices.DeleteFunc(keys, func(k graph.Key) bool { return strings.ContainsAny(k.Name(), `/\`) })
	}
	for _, key := range keys {
		all = append(all, neighbour{key.Name(), how})
	}
	return all, err
}

// sharedStart returns text that every address of a range starts with. IPv6 has none, as any of its groups may be left out.
func sharedStart(p netip.Prefix) string {
	if !p.Addr().Is4() {
		return ""
	}
	return strings.Join(strings.SplitAfter(p.Addr().String(), ".")[:p.Bits()/8], "")
}
