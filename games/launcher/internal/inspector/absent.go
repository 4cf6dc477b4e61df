//go:build js

package inspector

import (
	"errors"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// New returns a feature that refuses -inspect, and says why.
func New() core.Feature {
	return core.Absent(errors.New("the inspector is left out of builds for the browser; run the game on a desktop"), "inspect")
}
