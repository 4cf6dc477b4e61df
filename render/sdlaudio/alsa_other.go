//go:build cgo && !linux

package sdlaudio

// silenceALSA has work to do only on Linux.
func silenceALSA() (undo func()) { return func() {} }
