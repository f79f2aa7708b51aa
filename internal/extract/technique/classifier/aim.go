package classifier

// WordMarginFor returns the margin that a class's words must give a text, for its blended margin to be the one aimed at.
func (h Head) WordMarginFor(class int, meaning []float32, aim float32) float32 {
	return (aim - meaningShare*h.Meanings.Margin(class, meaning)) / (1 - meaningShare)
}
