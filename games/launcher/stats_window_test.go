//go:build cgo && linux

package launcher

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/render/testdata/xvfb"
)

func TestStatsReportOnlyWhatWasDrawn(t *testing.T) {
	shot := filepath.Join(t.TempDir(), "shot.png")
	for name, c := range map[string]struct {
		display      string
		args         []string
		want, absent string
	}{
		"a window": {xvfb.Start(t, 320, 240), nil,
			`tiny: presenting, over \d+ frames\n +mean +max\n +1\.0 +1  draw calls\n[ \d.]+ms submitting .*\n[ \d.]+ms waiting `, "screenshot"},
		"a screenshot": {"", []string{"-headless", "-screenshot", shot}, `tiny: the screenshot: draw calls 1, [\d.]+ ms `, "presenting"},
		"headless":     {"", []string{"-headless"}, `time by system`, "draw calls"},
	} {
		run := start(t, os.Args[0], c.display, append(c.args, "-stats", "-ticks", "5")...).wait()
		mustMatch(t, run.stderr, c.want)
		if strings.Contains(run.stderr, c.absent) {
			t.Errorf("%s: the report mentions %q:\n%s", name, c.absent, run.stderr)
		}
	}
}
