// Package enemies has a system whose function has the same name as one in another package.
package enemies

import "github.com/colonnade-engine/colonnade/engine"

// Total shows the system's own count.
type Total int

// Spawn counts in steps of 1.
func Spawn(s *engine.System) func() {
	count := engine.Local[int](s)
	total := engine.Resource[Total](s)
	return func() {
		*count++
		*total = Total(*count)
	}
}
