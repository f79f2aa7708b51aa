package llmtest

import (
	"encoding/json"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"slices"
)

// Garbled returns a model that passes the controls and otherwise answers as another, but with some junk in place of
// about one value in eight, whatever the schema says. Now and then it stands as the JSON that it is, or else as null.
func Garbled(other Model, seed uint64, junk string) Model {
	var parsed any
	_ = json.Unmarshal([]byte(junk), &parsed)
	return Coached(func(r Request) any {
		var answer object
		data, _ := json.Marshal(other(r))
		_ = json.Unmarshal(data, &answer)
		garble(rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE(data)))), answer, junk, parsed)
		return answer
	})
}

func garble(random *rand.Rand, value any, junk string, parsed any) any {
	switch value := value.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			value[key] = garble(random, value[key], junk, parsed)
		}
	case []any:
		for i := range value {
			value[i] = garble(random, value[i], junk, parsed)
		}
	case string:
		if random.IntN(8) == 0 {
			return []string{junk, value + junk, junk + value}[random.IntN(3)]
		}
	case float64:
		if random.IntN(8) == 0 {
			return []int{-1, 0, 1 << 40}[random.IntN(3)]
		}
	}
	if random.IntN(40) == 0 {
		return parsed
	}
	return value
}
