//go:build cgo && !linux

package opengl

// catchDisplayLoss does nothing here. On Linux, it keeps Xlib from ending the process when the display is lost.
func catchDisplayLoss() {}
