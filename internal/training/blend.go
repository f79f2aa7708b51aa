package training

type blendable[M any] interface {
	Towards(other M, share float32) M
	Encode() []byte
}

// blend returns weights part of the way from the embedded ones to those that fit some reports best: the more
// reports, the further. Going all the way on ten cost up to twenty points on further reports by the same labellers.
func blend[M blendable[M]](decode func([]byte) (M, error), embedded, fitted []byte, reports int) ([]byte, error) {
	const halfway = 60
	from, err := decode(embedded)
	if err != nil {
		return nil, err
	}
	to, err := decode(fitted)
	if err != nil {
		return nil, err
	}
	return from.Towards(to, float32(reports)/float32(reports+halfway)).Encode(), nil
}
