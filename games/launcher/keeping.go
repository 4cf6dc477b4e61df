package launcher

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/kept"
)

// Keep is an event that asks the launcher to write the player's changed settings to disk, with any changes in the
// resources that were passed to [Remember]. Send it in the presentation when a menu closes or a match ends. The frame
// waits for the write. The launcher does the same at exit.
//
// The presentation is the world that draws and takes input, app.View(), as opposed to the simulation. The settings are
// its resource of the game's settings type. The files are in the user's configuration folder, which headless runs,
// replays and [Run] neither read nor write.
type Keep struct{}

// Remember makes the presentation's resource of type T last from one run to the next, as best
// scores should. T is a struct, as settings are, and its file is name.toml. Call it in [Game].Present;
// the resource is filled once that has returned.
//
// If runs at the same time change one value, the later write wins, unless *T has a method
// Merge(stored T). That is called on a copy that is about to be written, with what the file holds.
func Remember[T any](app *engine.App, name string) {
	type merger = interface{ Merge(stored T) }

	resource := engine.Resource[T](app.View())
	var merge func(value, stored any)
	if _, ok := any(resource).(merger); ok {
		merge = func(value, stored any) { value.(merger).Merge(*stored.(*T)) }
	}
	kept.Remember(app, name, resource, merge)
}
