package decode

import "io"

// PausingReader returns a reader that gives at most step bytes at a time, and calls pause before each. It lets a
// caller with a single thread run other work while a library reads.
func PausingReader(r io.Reader, step int, pause func()) io.Reader {
	return &pausingReader{r, step, pause}
}

type pausingReader struct {
	source io.Reader
	step   int
	pause  func()
}

func (r *pausingReader) Read(b []byte) (int, error) {
	r.pause()
	return r.source.Read(b[:min(len(b), r.step)])
}
