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
		{Name: "light", Phase: "Update", Runs: 10, Total: time.Millisecond, Longest: 200 * time.Microsecond, Rows: 20_000, Stretches: 20, Flushing: time.Millisecond},
		{Name: "heavy", Phase: "Draw", Runs: 2, Total: 3 * time.Millisecond, Longest: 2 * time.Millisecond, Rows: 5000, Stretches: 2000},
	})
	const want = ` share   total ms     runs   mean µs    max µs  flush µs      rows   ns/row  stretch  phase         system
 60.0%       3.00        2    1500.0    2000.0         -      2500    600.0      2.5  Draw          heavy
 40.0%       1.00       10     100.0     200.0     100.0      2000     50.0   1000.0  Update        light
  0.0%       0.00        0       0.0       0.0         -         -        -        -  OnEnter Over  idle
heavy is fragmented: disabled rows, unchanged rows or small tables cut its loops into stretches of 2.5 rows. If it skips rows, SortBy can put them together.
`
	if got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &got, want)
	}
}

func TestFrameStatsKeepTheWaitApart(t *testing.T) {
	var stats frameStats
	stats.add(2, 16*time.Millisecond, 15*time.Millisecond)
	stats.add(7, 10*time.Millisecond, 6*time.Millisecond)
	var got strings.Builder
	stats.write(&got)
	const want = `     mean       max
      4.5         7  draw calls
     2.50      4.00  ms submitting to the graphics driver
    10.50     15.00  ms waiting for the driver and the display
`
	if got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &got, want)
	}
}
