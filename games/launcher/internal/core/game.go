package core

import (
	"flag"
	"io/fs"
	"reflect"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// Settings is a pointer to a value of the game's own settings type, which only package launcher knows.
type Settings = any

// Game is launcher.Game without its type parameter. The fields are described there.
// Of its functions, only Present, Seats, Over and Result may be nil.
type Game struct {
	Name, Title string
	Assets      fs.FS

	Defaults func() Settings // returns a new value each time
	Flags    func(flags *flag.FlagSet, settings Settings)
	Validate func(settings Settings) error
	Setup    func(settings Settings) Setup
	Simulate func(app *engine.App, settings Settings, headless bool)
	Present  func(app *engine.App)
	Seats    func(settings Settings) int
	Over     func(app *engine.App) bool
	Result   func(app *engine.App) any

	// Resource returns the presentation's resource of the settings type.
	Resource func(app *engine.App) Settings
	// Exiting makes a writer of launcher.Exiting, the event that is sent when a run ends without an error.
	Exiting Sink[struct{}]
}

// Setup holds the window's size, the tick rate and the quick save keys. It mirrors launcher.Setup, which describes them.
type Setup struct {
	Width, Height int
	TickRate      int

	QuickSave, QuickLoad []input.Key
}

// assign is *to = *from.
func assign(to, from Settings) { reflect.ValueOf(to).Elem().Set(reflect.ValueOf(from).Elem()) }

// shallowCopy returns a pointer to a new copy of *settings.
func shallowCopy(settings Settings) Settings {
	copied := reflect.New(reflect.TypeOf(settings).Elem()).Interface()
	assign(copied, settings)
	return copied
}
