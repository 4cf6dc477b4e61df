//go:build js || noinspector

package inspector

import (
	"errors"
	"runtime"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

var errAbsent = errors.New(whyAbsent())

func whyAbsent() string {
	if runtime.GOOS == "js" {
		return "the inspector is left out of builds for the browser; run the game on a desktop"
	}
	return "the inspector is left out of this build by the tag noinspector"
}

// New returns a feature that refuses -inspect, and says why.
func New() core.Feature {
	return core.Feature{Flags: func(flags *core.Flags) { flags.Absent(errAbsent, "inspect") }}
}
