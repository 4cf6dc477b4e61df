//go:build js

package inspector

import (
	"errors"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// New returns a feature that refuses -inspect, and says why.
func New() core.Feature {
	reason := errors.New("the inspector is left out of builds for the browser; run the game on a desktop")
	return core.Feature{Flags: func(flags *core.Flags) { flags.Absent(reason, "inspect") }}
}
