//go:build cgo && !linux

package sdlaudio

func hush() (undo func()) { return func() {} }
