// Package schema writes the JSON Schemas that hold a model to the shape of an answer.
// They keep to what OpenAI's strict mode and llama.cpp's grammars both accept.
package schema

import (
	"encoding/json"
	"fmt"
	"strings"
)

// A Schema is JSON. It is text, as a model writes an object's fields in the schema's order, which a map would lose.
type Schema string

// A Field is a part of an object.
type Field struct {
	Name  string
	Value Schema
}

// Boolean is true or false.
const Boolean Schema = `{"type":"boolean"}`

// Text is a string of at most some characters. Bounds stop a small model from running on for ever.
func Text(longest int) Schema {
	return Schema(fmt.Sprintf(`{"type":"string","maxLength":%d}`, longest))
}

// Number is a whole number.
const Number Schema = `{"type":"integer"}`

// OneOf is one of some strings.
func OneOf[T ~string](values ...T) Schema {
	return Schema(`{"type":"string","enum":` + encode(values) + "}")
}

// List is an array of at most some items.
func List(most int, item Schema) Schema {
	return Schema(fmt.Sprintf(`{"type":"array","maxItems":%d,"items":%s}`, most, item))
}

// With names a value, for [Object].
func With(name string, value Schema) Field { return Field{name, value} }

// Object has all of some fields, and no others.
func Object(fields ...Field) Schema {
	names, properties := make([]string, len(fields)), make([]string, len(fields))
	for i, f := range fields {
		names[i], properties[i] = f.Name, encode(f.Name)+":"+string(f.Value)
	}
	return Schema(`{"type":"object","properties":{` + strings.Join(properties, ",") + `},"required":` + encode(names) + `,"additionalProperties":false}`)
}

func encode(strings any) string {
	data, _ := json.Marshal(strings) // Strings always encode.
	return string(data)
}
