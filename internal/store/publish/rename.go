package publish

import (
	"strings"

	"github.com/google/uuid"
)

// Rename gives another id to each of a snapshot's objects whose own is spent, and mends the references to it.
// held is the report's part of the feed, and revoked says which of some ids the feed has ever revoked.
func Rename(snapshot, held []Object, revoked func(ids []string) ([]string, error)) error {
	blockable := map[string]bool{}
	for _, o := range held {
		blockable[o.ID] = o.Blockable
	}
	// trying maps an id to the place of the object that would take it.
	trying := map[string]int{}
	for i, o := range snapshot {
		if o.Standing == Live {
			trying[o.ID] = i
		}
	}
	renamed := map[int]string{}
	for len(trying) > 0 {
		var ids, demoted []string
		for id, i := range trying {
			// Readers of the indicators alone would never see the version that must not be blocked, so they need a revocation.
			if blockable[id] && !snapshot[i].Blockable {
				demoted = append(demoted, id)
			}
			ids = append(ids, id)
		}
		spent, err := revoked(ids)
		if err != nil {
			return err
		}
		next := map[string]int{}
		for _, id := range append(spent, demoted...) {
			i := trying[id]
			renamed[i] = successor(id)
			next[renamed[i]] = i
		}
		trying = next
	}
	var pairs []string
	for i, id := range renamed {
		pairs = append(pairs, snapshot[i].ID, id)
		snapshot[i].ID = id
	}
	// No quotation holds one of these ids, as they follow from the hash of the file that it stands in.
	replacer := strings.NewReplacer(pairs...)
	for i := range snapshot {
		snapshot[i].Body = replacer.Replace(snapshot[i].Body)
	}
	return nil
}

func successor(id string) string {
	return typeOf(id) + "--" + uuid.NewSHA1(uuid.MustParse("1d3c6a52-8f4e-4b7a-9c05-6e2b9d7f4a13"), []byte(id)).String()
}
