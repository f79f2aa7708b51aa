package calibrate

// A Forecast is the log odds that were given for one prediction, and whether it proved right.
type Forecast struct {
	LogOdds float64
	Right   bool
}

// Shift returns what is best added to the log odds of some forecasts. It is pulled towards 0 with a strength as in [Adapt].
func Shift(forecasts []Forecast, strength float64) float64 {
	const rounds = 30
	shift := 0.0
	for range rounds {
		slope, curvature := strength*shift, strength
		for _, f := range forecasts {
			p := Chance(f.LogOdds + shift)
			if curvature += p * (1 - p); f.Right {
				p--
			}
			slope += p
		}
		shift -= max(-1, min(1, slope/curvature))
	}
	return shift
}
