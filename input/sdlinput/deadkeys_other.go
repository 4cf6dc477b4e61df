//go:build cgo && !linux

package sdlinput

import "github.com/colonnade-engine/colonnade/input"

// addDeadKeys has work only under X11; see deadkeys_linux.go.
func addDeadKeys(map[input.Key]rune) {}
