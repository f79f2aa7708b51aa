package training

type blendable[M any] interface {
	Towards(other M, share float32) M
	Encode() []byte
}

// blend returns weights part of the way from the embedded ones to those that fit some reports best: the more
// reports, the further. Going all the way on ten cost up to twenty points on further reports by the same labellers.
func blend[M blendable[M]](decode func([]byte) (M, error), embedded, fitted []byte, reports int) ([]byte, error) {
	from, err := decode(embedded)
	if err != nil {
		return nil, err
	}
	to, err := decode(fitted)
	if err != nil {
		return nil, err
	}
	return from.Towards(to, share(reports)).Encode(), nil
}

// share says how much of the way so many reports or questions may move a model.
func share(examples int) float32 {
	const halfway = 60
	return float32(examples) / float32(examples+halfway)
}
