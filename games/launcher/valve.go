package launcher

import (
	"bytes"
	"io"
	"sync"
)

// valve passes writes on, except while it is shut. Then it holds them, to pass them on in one piece.
// Any goroutine may write to it.
type valve struct {
	to io.Writer

	mutex  sync.Mutex
	isShut bool
	held   bytes.Buffer
}

func shutValve(to io.Writer) *valve { return &valve{to: to, isShut: true} }

func (v *valve) Write(p []byte) (int, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.isShut {
		return v.held.Write(p)
	}
	return v.to.Write(p)
}

func (v *valve) shut() {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.isShut = true
}

// open passes on what has been held, and returns the error of that write.
func (v *valve) open() error {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.isShut = false
	_, err := v.held.WriteTo(v.to)
	return err
}
