// Package hook is what the engine's own add-ons may do to an app, and games may not:
// edit it, listen to it, and run ticks that are taken back. [door.App] lists it all.
package hook

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/hook/door"
)

type (
	// App is the inside of an [engine.App].
	App = door.App[engine.Input, engine.Snapshot, engine.Switch]

	// Timeline runs an app's ticks on guessed input.
	Timeline = door.Timeline[engine.Input, engine.Snapshot]
)

var open = door.Open.(func(*engine.App) App)

// Of returns an app's hooks. It does not allocate.
func Of(app *engine.App) App { return open(app) }
