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

// Game is what a game tells the launcher about itself. It is launcher.Game, which describes the fields in full,
// without the type parameter for the settings.
// Of its functions, only Present, Seats, Over and Result may be nil.
type Game struct {
	Name, Title string
	Assets      fs.FS
	AssetFolder string // the source folder that is read in place of embedded assets, or ""

	Defaults func() Settings                              // returns a new value each time
	Flags    func(flags *flag.FlagSet, settings Settings) // binds the game's own flags to fields of settings
	Validate func(settings Settings) error
	Setup    func(settings Settings) Setup
	Simulate func(app *engine.App, settings Settings, headless bool) // builds the simulation
	Present  func(app *engine.App)                                   // builds the presentation: what is shown and heard
	Seats    func(settings Settings) int                             // how many players a match has room for
	Over     func(app *engine.App) bool                              // whether a headless run should stop
	Result   func(app *engine.App) any                               // the outcome, for the summary that is printed at exit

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
