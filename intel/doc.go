// Package intel is Dossier's model: the [Document] that a reader makes of a
// file, and the [Report] that extraction makes of a Document.
//
// A Document's text is never rewritten. Everything else points into it by byte
// offsets, so a quotation always equals the text. Export formats such as STIX
// are written from a Report and play no part in it.
//
// The JSON form of these types is what "dossier extract --format json" writes.
package intel
