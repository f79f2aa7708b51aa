package encoder

// A sequence is the tokens of one text, and the place for its vector.
type sequence struct {
	tokens []int32
	vector []float32
	first  int // the column of its first token
}

// A batch is sequences that lie side by side in one matrix, with no padding between them.
type batch struct {
	sequences []sequence
	columns   int
}

// pack fills batches of the given width, each time with the longest sequence
// that still fits. No sequence may be empty or wider than a batch.
func pack(sequences []sequence, width int) []batch {
	byLength := make([][]sequence, width+1)
	for _, s := range sequences {
		byLength[len(s.tokens)] = append(byLength[len(s.tokens)], s)
	}
	var batches []batch
	for left := len(sequences); left > 0; {
		var b batch
		for length := width; length > 0; length-- {
			for len(byLength[length]) > 0 && b.columns+length <= width {
				s := byLength[length][0]
				byLength[length] = byLength[length][1:]
				s.first = b.columns
				b.sequences, b.columns = append(b.sequences, s), b.columns+length
			}
		}
		batches, left = append(batches, b), left-len(b.sequences)
	}
	return batches
}
