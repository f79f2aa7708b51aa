package stixparse

import (
	"slices"
	"strings"
)

// A Comparison is one test in an indicator's pattern. The zero value stands for a condition of any other sort.
type Comparison struct {
	// Type is the type of the observed object, and Property the path in it, without quotes and with [*] for any index.
	Type, Property string
	// Values holds the strings of which the property must be one. It is empty for any other test, such as LIKE, NOT or a number.
	Values []string
}

// A Pattern is a list of alternatives, each of whose comparisons must all hold.
type Pattern [][]Comparison

// Comparisons returns an indicator's pattern, or nothing if it is in another language than STIX's.
// Alternatives inside a conjunction join it, so a value never seems to suffice when it does not.
func (o *Object) Comparisons() Pattern {
	if o.PatternType != "" && !strings.EqualFold(o.PatternType, "stix") {
		return nil
	}
	p := patternParser{rest: o.Pattern}
	if pattern := p.group(0); !p.tooDeep {
		return pattern
	}
	return nil
}

// A patternParser passes over what it does not understand, as many feeds' patterns are not quite valid.
type patternParser struct {
	rest    string
	tooDeep bool
}

// group reads up to the bracket that closes it. AND binds more tightly than OR, and that more than FOLLOWEDBY.
func (p *patternParser) group(depth int) (all Pattern) {
	const maxDepth = 50
	var operands []Pattern
	inSequence := false
	p.tooDeep = depth > maxDepth
	for closed := false; !closed && !p.tooDeep && p.rest != ""; {
		switch token := p.token(); {
		case token == "[" || token == "(":
			operands = append(operands, p.group(depth+1))
		case token == "]" || token == ")":
			closed = depth > 0
		case token == "OR":
			all, operands = append(all, conjunction(operands...)...), nil
		case token == "FOLLOWEDBY":
			inSequence = true
		case token == "REPEATS" || token == "START":
			operands = append(operands, Pattern{{{}}})
		case strings.HasPrefix(p.rest, ":"):
			p.rest = p.rest[1:]
			operands = append(operands, Pattern{{p.comparison(token)}})
		}
	}
	if all = append(all, conjunction(operands...)...); inSequence {
		return conjunction(all, nil)
	}
	return all
}

func conjunction(operands ...Pattern) Pattern {
	if len(operands) == 1 {
		return operands[0]
	}
	if joined := slices.Concat(slices.Concat(operands...)...); len(joined) > 0 {
		return Pattern{joined}
	}
	return nil
}

// comparison reads what follows a type and its colon. Of a test that is no equality, it leaves all but the path to be passed over.
func (p *patternParser) comparison(stixType string) Comparison {
	c := Comparison{Type: strings.ToLower(stixType), Property: p.path()}
	switch {
	case p.take("=", "==", "IN", "ISSUBSET"):
		c.Values = p.literals()
	case p.take("NOT") && p.take("IN"):
		p.literals()
	}
	return c
}

func (p *patternParser) path() string {
	var path strings.Builder
	for p.rest != "" {
		switch c := p.rest[0]; {
		case c == '[':
			p.rest = strings.TrimPrefix(strings.TrimLeft(p.rest[1:], "*+-0123456789"), "]")
			path.WriteString("[*]")
		case c == '.' || isWordByte(c):
			path.WriteString(p.token())
		case c == '"':
			p.rest = p.rest[1:]
		case c == '\'':
			path.WriteString(unquoted(p.token()))
		default:
			return path.String()
		}
	}
	return path.String()
}

// literals reads a literal or a set of them, and returns those that are text or hexadecimal.
func (p *patternParser) literals() (values []string) {
	inSet := p.take("(")
	for more := true; more && p.rest != "" && (!inSet || !p.take(")")); more = inSet {
		p.take("h")
		encoded := p.take("b", "t")
		if value := unquoted(p.token()); value != "" && !encoded {
			values = append(values, value)
		}
	}
	return values
}
