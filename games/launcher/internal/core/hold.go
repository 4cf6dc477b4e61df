package core

import (
	"bytes"
	"io"
	"sync"
)

// HoldWriter passes writes on, except between Hold and Release. Then it collects them,
// to pass them on in one piece. Any goroutine may write to it.
type HoldWriter struct {
	To io.Writer

	mutex   sync.Mutex
	holding bool
	held    bytes.Buffer
}

func (w *HoldWriter) Write(p []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.holding {
		return w.held.Write(p)
	}
	return w.To.Write(p)
}

// Hold starts collecting writes.
func (w *HoldWriter) Hold() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.holding = true
}

// Release passes on what has been collected, and returns the error of that write.
func (w *HoldWriter) Release() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.holding = false
	_, err := w.held.WriteTo(w.To)
	return err
}
