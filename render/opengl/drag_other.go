//go:build cgo && !windows

package opengl

// watchDrags does nothing here. On Windows, it keeps a drag from stopping the game.
func watchDrags(*Window) error { return nil }
