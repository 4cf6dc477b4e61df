package profiles

import (
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

func TestStatsPutTheSlowestFirst(t *testing.T) {
	var got strings.Builder
	writeStats(&got, engine.Schedule{
		{Name: "idle", Phase: "OnEnter Over"},
		{Name: "light", Phase: "Update", Runs: 10, Total: time.Millisecond, Longest: 200 * time.Microsecond},
		{Name: "heavy", Phase: "Draw", Runs: 2, Total: 3 * time.Millisecond, Longest: 2 * time.Millisecond},
	})
	const want = ` share   total ms      runs    mean µs     max µs  phase         system
 75.0%       3.00         2     1500.0     2000.0  Draw          heavy
 25.0%       1.00        10      100.0      200.0  Update        light
  0.0%       0.00         0        0.0        0.0  OnEnter Over  idle
`
	if got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &got, want)
	}
}
