//go:build js

package launcher

import (
	"context"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform/node"
)

func newPlatform() platform.Platform { return node.Platform{} }

// untilInterrupted returns a context that is cancelled when the program is asked to end.
func untilInterrupted() context.Context { return context.Background() }
