package store

import (
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"

	"github.com/dossier-cti/dossier/intel"
)

// A codec compresses what is stored. Each frame has a checksum, so damage shows when it is read.
type codec struct {
	encoder func() *zstd.Encoder
	decoder func() *zstd.Decoder
}

func newCodec() codec {
	// The constructors fail only on wrong options.
	return codec{
		sync.OnceValue(func() *zstd.Encoder {
			encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))
			return encoder
		}),
		sync.OnceValue(func() *zstd.Decoder {
			decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(2<<30))
			return decoder
		}),
	}
}

func (c codec) pack(data []byte) []byte { return c.encoder().EncodeAll(data, nil) }

func (c codec) unpack(packed []byte) ([]byte, error) {
	data, err := c.decoder().DecodeAll(packed, nil)
	if err != nil {
		return nil, fmt.Errorf("the stored report is damaged (%w); restore a backup", err)
	}
	return data, nil
}

// An analysis is a Report as it is stored. The text stands apart, as a quotation needs no more.
type analysis struct {
	format     int
	analysed   int64
	versions   string
	text, body []byte
}

func (c codec) encode(report *intel.Report) (analysis, error) {
	bare, doc := *report, *report.Document
	bare.Document, bare.Analysed, doc.Text = &doc, time.Time{}, ""
	body, err := json.Marshal(bare)
	if err != nil {
		return analysis{}, err
	}
	versions, err := json.Marshal(report.Versions)
	return analysis{intel.ReportFormat, report.Analysed.UnixMilli(), string(versions), c.pack([]byte(report.Document.Text)), c.pack(body)}, err
}

func (c codec) decode(a analysis) (*intel.Report, error) {
	text, body, err := c.open(a)
	if err != nil {
		return nil, err
	}
	report := &intel.Report{Document: &intel.Document{}}
	if err := json.Unmarshal(body, report); err != nil {
		return nil, fmt.Errorf("the stored analysis cannot be read: %w", err)
	}
	report.Analysed, report.Document.Text = timeOf(a.analysed), text
	return report, nil
}

// outline returns a document with only what a passage needs: its text, title, sentences and pages.
// Decoding the rest, or even checking its syntax, would be most of a search's time.
func (c codec) outline(a analysis) (*intel.Document, error) {
	text, body, err := c.open(a)
	if err != nil {
		return nil, err
	}
	stored, doc := gjson.GetBytes(body, "document"), &intel.Document{Text: text}
	for name, member := range stored.ForEach {
		switch {
		case name.Str == "title":
			doc.Title = member.Str
		case name.Str == "sentences" && member.IsArray():
			for _, sentence := range member.ForEach {
				doc.Sentences = append(doc.Sentences, intel.Span{Start: int(sentence.Get("start").Int()), End: int(sentence.Get("end").Int())})
			}
		case name.Str == "pages":
			err = json.Unmarshal([]byte(member.Raw), &doc.Pages)
		}
	}
	return doc, err
}

func (c codec) open(a analysis) (text string, body []byte, err error) {
	if a.format > intel.ReportFormat {
		return "", nil, fmt.Errorf("a newer release of Dossier analysed the report (format %d); upgrade Dossier", a.format)
	}
	if body, err = c.unpack(a.body); err != nil {
		return "", nil, err
	}
	unpacked, err := c.unpack(a.text)
	return string(unpacked), body, err
}
