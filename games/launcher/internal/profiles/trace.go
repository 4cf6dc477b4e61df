//go:build !js

package profiles

import (
	"io"
	"runtime/trace"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// startTrace implements -trace. The trace begins before the launcher's last checks, so it is kept in memory until the
// run has passed them. A refused run then leaves an old file as it was.
func (f *feature) startTrace(r *core.Run) error {
	held := &heldWriter{to: &f.trace}
	if err := trace.Start(held); err != nil {
		return f.trace.Explain(err)
	}
	f.heldTrace = held
	r.Defer(func() error {
		trace.Stop() // returns after the tracer's last write
		f.heldTrace = nil
		if !r.Refused() {
			held.released.Store(true)
			_, _ = held.Write(nil) // the run reports a failure when it closes the file
		}
		return nil
	})
	return nil
}

// releaseTrace is the Stepped hook. A run that has taken a step can no longer be refused.
func (f *feature) releaseTrace(*core.Run) {
	if f.heldTrace != nil {
		f.heldTrace.released.Store(true)
	}
}

// heldWriter keeps what is written until released is set, which any goroutine may do. The next write passes it all on.
type heldWriter struct {
	to       io.Writer
	held     []byte
	released atomic.Bool
}

func (w *heldWriter) Write(p []byte) (int, error) {
	w.held = append(w.held, p...)
	if !w.released.Load() || len(w.held) == 0 {
		return len(p), nil
	}
	_, err := w.to.Write(w.held)
	w.held = w.held[:0]
	if err != nil {
		return 0, err
	}
	return len(p), nil
}
