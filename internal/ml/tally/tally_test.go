package tally

import "testing"

func TestJudgedThingsGiveTheirScores(t *testing.T) {
	var c Counts
	if got := c.Cells(); got != "- | - | -" {
		t.Errorf("nothing gives %q", got)
	}
	for _, thing := range []struct{ found, labelled bool }{{true, true}, {true, false}, {false, true}, {false, true}, {false, true}, {false, false}} {
		c.Judge(thing.found, thing.labelled)
	}
	if got := c.Cells(); got != "50.0 | 25.0 | 33.3" || c.Scores() != (Scores{50, 25, 100.0 / 3}) {
		t.Errorf("%+v gives %q and %+v", c, got, c.Scores())
	}
}
