package render

import (
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

// Preview returns nil, since a game that runs in a browser has no inspector.
func Preview(app *engine.App) func(request []byte) (step func(until time.Time) ([]byte, error)) {
	return nil
}
