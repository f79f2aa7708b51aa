package attack

// An offer is a step at a total cost. Offers sort by cost, and then by step.
type offer uint64

func newOffer(total, rule int32) offer { return offer(total)<<32 | offer(rule) }

func (o offer) split() (total, rule int32) { return int32(o >> 32), int32(o) }

// A queue is a binary heap. That of container/heap would allocate for each offer.
type queue []offer

func (q *queue) push(o offer) {
	h := append(*q, o)
	i := len(h) - 1
	for ; i > 0 && o < h[(i-1)/2]; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i], *q = o, h
}

func (q *queue) pop() offer {
	h, size := *q, len(*q)-1
	least, last, i := h[0], h[size], 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		if child+1 < size && h[child+1] < h[child] {
			child++
		}
		if last <= h[child] {
			break
		}
		h[i] = h[child]
	}
	h[i], *q = last, h[:size]
	return least
}
