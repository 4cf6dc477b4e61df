// Probe is a game whose result is what it finds out about the SDL that it was packed with, and about its window.
package main

import (
	"flag"
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/render"
)

type settings struct {
	Panic bool
	Visit string
}

// guestBook lasts from run to run.
type guestBook struct{ Names map[string]bool }

type findings struct {
	SDL            sdl.Version
	Drivers        []string // of video and of sound
	Gamepads       []string // the mappings that SDL has
	Points, Pixels image.Point
	DPIAwareness   int
}

func main() {
	launcher.Main(launcher.Game[settings]{
		Name: "probe",
		Flags: func(flags *flag.FlagSet, s *settings) {
			flags.BoolVar(&s.Panic, "panic", false, "panic at the start")
			flags.StringVar(&s.Visit, "visit", "", "keep this name, in guests.toml")
		},
		Setup: func(settings) launcher.Setup { return launcher.Setup{Width: 320, Height: 200} },
		Simulate: func(_ *engine.App, s settings, _ bool) {
			if s.Panic {
				panic("as it was asked to")
			}
		},
		Present: present,
		Result:  find, // it is called while the window is open
	})
}

func present(app *engine.App) {
	launcher.Remember[guestBook](app, "guests")
	app.Add(engine.Draw, signGuestBook)
}

func signGuestBook(s *engine.System) func() {
	book := engine.Resource[guestBook](s)
	visit := engine.ReadResource[settings](s)
	return func() {
		if book.Names == nil {
			book.Names = map[string]bool{}
		}
		if visit.Visit != "" {
			book.Names[visit.Visit] = true
		}
	}
}

func find(app *engine.App) any {
	screen := engine.ReadResource[render.Screen](app.View())
	f := findings{Points: image.Pt(int(screen.Size.X), int(screen.Size.Y)), Pixels: screen.Pixels, DPIAwareness: dpiAwareness()}
	sdl.GetVersion(&f.SDL)
	videoDrivers, _ := sdl.GetNumVideoDrivers() // a failure leaves the list empty
	for i := range videoDrivers {
		f.Drivers = append(f.Drivers, sdl.GetVideoDriver(i))
	}
	for i := range sdl.GetNumAudioDrivers() {
		f.Drivers = append(f.Drivers, sdl.GetAudioDriver(i))
	}
	for i := range sdl.GameControllerNumMappings() {
		f.Gamepads = append(f.Gamepads, sdl.GameControllerMappingForIndex(i))
	}
	return f
}
