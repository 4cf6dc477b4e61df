package aseprite

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/data"
)

// sheets is the kind of data file that sheets are. Saves and replays hold its name.
var sheets = data.NewFormat("sheet", readSheet)

// Install has an app play its animations, in both worlds. Call it while the simulation is built, for headless runs too; it
// needs neither [render.Install] nor any image. A second call does nothing.
func Install(app *engine.App) {
	if sheets.Installed(app.Sim()) {
		return
	}
	sheets.Install(app)
	rate := flicks((time.Second + app.Period()/2) / app.Period())
	*engine.Service[installation](app.Sim()) = installation{
		library:  asset.Of(app),
		tick:     (second + rate - 1) / rate,
		reported: map[string]bool{},
	}
	app.Add(engine.Startup, showSheets, engine.Priority(engine.Last), engine.Flush())
	app.Add(engine.PostUpdate, playSheets, engine.Priority(engine.Last), engine.Flush(), engine.WhilePaused())
	app.Add(engine.Draw, playPresentedSheets, engine.Priority(engine.Last+1), engine.Flush()) // just before the scene is drawn
}

// installation is what an app's players share. None of it is simulated state.
type installation struct {
	library  *asset.Library
	tick     flicks
	reported map[string]bool
}

// maxReports bounds the memory and the messages of a game that makes a new mistake in every tick.
const maxReports = 1000

// report passes a mistake to the library, unless it has been reported.
func (in *installation) report(format string, args ...any) {
	err := fmt.Errorf("aseprite: "+format, args...)
	if !in.reported[err.Error()] && len(in.reported) < maxReports {
		in.reported[err.Error()] = true
		in.library.Report(err)
	}
}

// showSheets is the system that gives entities their first frames, in case they are drawn before the first tick.
func showSheets(s *engine.System) func() {
	p := newPlayer(s)
	return func() { p.run(0) }
}

// playSheets is the system that plays the simulation's animations. In a pause no time passes, but new entities and edited
// sheets must still show.
func playSheets(s *engine.System) func() {
	p := newPlayer(s)
	pause := engine.PauseOf(s)
	return func() {
		if pause.On() {
			p.run(0)
		} else {
			p.run(p.tick)
		}
	}
}

// playPresentedSheets is the system that plays the presentation's animations.
func playPresentedSheets(s *engine.System) func() {
	p := newPlayer(s)
	return func() { p.run(second.scaled(float64(s.Delta()))) }
}
