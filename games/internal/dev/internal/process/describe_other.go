//go:build !linux && !darwin && !windows

package process

// describe knows no process here, so the starters are not watched.
func describe(int) (p info, alive bool) { return info{}, false }
