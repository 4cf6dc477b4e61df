package sqlitefile

import (
	"slices"
	"strings"
	"testing"
)

func TestWhatIsNeverClosedIsOneToken(t *testing.T) {
	for _, opening := range []string{"[", "/* "} {
		if tokens := token().FindAllString(strings.Repeat(opening, 100), -1); len(tokens) != 1 {
			t.Errorf("%q gives %d tokens", opening, len(tokens))
		}
	}
}

func TestARowOfTooManyNullsIsRefused(t *testing.T) {
	const size = 1 << 16
	record := slices.Concat([]byte{0x84, 0x80, 0}, make([]byte, size-3)) // the header's size, and its codes
	if _, err := appendValues(nil, record); err == nil || !strings.Contains(err.Error(), "columns") {
		t.Errorf("got %v", err)
	}
}
