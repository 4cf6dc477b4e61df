package asset_test

import (
	"io/fs"
	"runtime/pprof"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

// labelSpy notes the profile labels of the latest goroutine to look at a file.
type labelSpy struct {
	fs.FS
	labels *atomic.Value
}

func (s labelSpy) Stat(path string) (fs.FileInfo, error) {
	var profile strings.Builder
	if err := pprof.Lookup("goroutine").WriteTo(&profile, 1); err != nil {
		return nil, err
	}
	for stack := range strings.SplitSeq(profile.String(), "\n\n") {
		if strings.Contains(stack, "labelSpy") {
			_, labels, _ := strings.Cut(stack, "# labels: ")
			labels, _, _ = strings.Cut(labels, "\n")
			s.labels.Store(labels)
		}
	}
	return fs.Stat(s.FS, path)
}

func TestBackgroundWorkHasItsOwnLabelInProfiles(t *testing.T) {
	var labels atomic.Value
	r := newRig(t, labelSpy{art(), &labels}, fstest.MapFS{}) // a lone mount whose files have no times is not watched
	r.Preload(ship)
	r.until("the ship", r.idle)
	if got := labels.Swap(""); got != `{"task":"asset.load"}` {
		t.Errorf("loading is labelled %s", got)
	}

	r.Watch(true)
	r.until("a look at the file", func() bool { return labels.Load() != "" })
	if got := labels.Load(); got != `{"task":"asset.watch"}` {
		t.Errorf("watching is labelled %s", got)
	}
}
