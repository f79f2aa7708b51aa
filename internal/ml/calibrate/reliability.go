package calibrate

// A Band counts the predictions whose probability lies in one tenth of the range.
type Band struct {
	Predictions, Right int
}

// Reliability shows whether probabilities mean what they say: in band 7, from 0.7
// up to 0.8, about three predictions in four should be right.
type Reliability [10]Band

// Add counts one prediction.
func (r *Reliability) Add(probability float64, right bool) {
	band := &r[min(int(probability*float64(len(r))), len(r)-1)]
	band.Predictions++
	if right {
		band.Right++
	}
}
