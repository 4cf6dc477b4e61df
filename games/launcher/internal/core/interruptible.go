package core

import (
	"bytes"
	"io"
)

// interruptibleWriter passes writes on, but stops waiting for them once the program is asked to end. Standard
// error may be a full pipe or a stopped terminal, and the run must still get as far as saving.
type interruptibleWriter struct {
	to          io.Writer
	interrupted <-chan struct{}
	pending     chan struct{} // closed when the latest write has finished; nil before the first
}

// Write reports no error, since a failure of standard error cannot be printed. Only one goroutine at a time may call it.
func (w *interruptibleWriter) Write(p []byte) (int, error) {
	text := bytes.Clone(p) // the goroutine may outlive this call
	previous := w.pending
	finished := make(chan struct{})
	w.pending = finished
	go func() {
		defer close(finished)
		if previous != nil {
			<-previous
		}
		_, _ = w.to.Write(text)
	}()

	select {
	case <-finished:
	case <-w.interrupted:
	}
	return len(p), nil
}

// wait returns when every write has finished.
func (w *interruptibleWriter) wait() {
	if w.pending != nil {
		<-w.pending
	}
}
