//go:build cgo && !linux

package sdlaudio

// silenceALSA does nothing here. On Linux, it keeps the ALSA sound library from printing errors.
func silenceALSA() (undo func()) { return func() {} }
