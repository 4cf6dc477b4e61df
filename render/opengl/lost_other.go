//go:build cgo && !linux

package opengl

// catchDisplayLoss has work to do only under X11.
func catchDisplayLoss() {}
