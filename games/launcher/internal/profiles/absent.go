//go:build js

package profiles

import (
	"errors"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// New returns a feature that has -stats, and refuses the flags of Go's profilers.
func New() core.Feature {
	reason := errors.New("profiles are left out of builds for the browser; use -stats, or the browser's own profiler")
	var stats bool
	var feature core.Feature
	feature.Flags = func(flags *core.Flags) {
		flags.Absent(reason, "cpuprofile", "memprofile", "trace")
		flags.BoolVar(&stats, "stats", false, statsUsage)
	}
	feature.Prepare = func(r *core.Run) error {
		if stats {
			startStats(r)
		}
		return nil
	}
	return feature
}
