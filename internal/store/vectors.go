package store

import (
	"context"
	"encoding/binary"
	"errors"
	"math"

	"github.com/dossier-cti/dossier/intel"
)

// packVectors takes a byte for each value. It writes the length of a vector, and then
// each one that exists after the index of its sentence. It returns nil if none does.
func packVectors(vectors [][]float32) []byte {
	var data []byte
	for i, vector := range vectors {
		if len(vector) == 0 {
			continue
		}
		if data == nil {
			data = binary.LittleEndian.AppendUint32(make([]byte, 0, 4+(4+len(vector))*(len(vectors)-i)), uint32(len(vector)))
		}
		// A vector has length 1, so its scale need not be kept.
		largest := float32(1e-9)
		for _, x := range vector {
			if x*x > largest*largest {
				largest = max(x, -x)
			}
		}
		data = binary.LittleEndian.AppendUint32(data, uint32(i))
		scale := 127 / largest
		for _, x := range vector {
			data = append(data, byte(int(float32(x*scale)+128.5)))
		}
	}
	return data
}

func unpackVectors(data []byte, sentences int) ([][]float32, error) {
	damaged := errors.New("the stored vectors are damaged; analyse the report again")
	if len(data) < 4 {
		return nil, damaged
	}
	vectors, dim := make([][]float32, sentences), int(binary.LittleEndian.Uint32(data))
	for data = data[4:]; len(data) > 0; data = data[4+dim:] {
		if len(data) < 4+dim || int(binary.LittleEndian.Uint32(data)) >= sentences {
			return nil, damaged
		}
		vector, squares := make([]float32, dim), 1e-9
		for i, b := range data[4 : 4+dim] {
			vector[i] = float32(int(b) - 128)
			squares += float64(vector[i] * vector[i])
		}
		for i := range vector {
			vector[i] /= float32(math.Sqrt(squares))
		}
		vectors[binary.LittleEndian.Uint32(data)] = vector
	}
	return vectors, nil
}

// Meanings returns the vectors that are stored for a report's current analysis, from the encoder with a name.
// They may be some of its sentences' or none.
func (v *View) Meanings(ctx context.Context, doc *intel.Document, encoder string) (intel.Meanings, error) {
	meanings := intel.Meanings{Encoder: encoder}
	rows, err := column[[]byte](ctx, v, `SELECT x.data FROM visible r JOIN vectors x ON x.report = r.id WHERE r.sha256 = ? AND x.model = ?`, doc.Source.SHA256, encoder)
	if err == nil && len(rows) > 0 {
		meanings.Vectors, err = unpackVectors(rows[0], len(doc.Sentences))
	}
	return meanings, err
}

func (t *Tx) addVectors(ctx context.Context, id int64, encoder string, data []byte) error {
	if data == nil {
		return nil
	}
	return t.exec(ctx, `INSERT INTO vectors (report, model, data) VALUES (?, ?, ?)`, id, encoder, data)
}
