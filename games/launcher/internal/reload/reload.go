//go:build !js

package reload

import (
	"cmp"
	"fmt"
	"io"

	"github.com/colonnade-engine/colonnade/games/internal/devproto"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/liveassets"
)

// This file has the hooks that the launcher calls, in their order.

// refusals lists the flags that cannot work, with the reasons.
var refusals = []struct{ flag, reason string }{
	{"host", "every peer must have the same program"},
	{"join", "every peer must have the same program"},
	{"record", "a replay must be of one program from start to end"},
	{"replay", "a replay plays only under the rules that it was recorded with"},
	{"input-script", "the script would begin again at each edit"},
}

type feature struct {
	supervisor *supervisor
	report     devproto.Report
	run        *core.Run

	surroundings surroundings // as last stored
	history      history      // as the program before has left it
	recorder     *recorder    // nil until the app has been built
	isCarried    bool         // the run goes on from a stored world

	problem   string // the output of the latest build, if that failed
	heldPause bool   // the game's time stands still only because it did in the program before
}

// New returns the feature.
func New() core.Feature {
	if ownSupervisor == nil {
		return core.Feature{}
	}
	f := &feature{supervisor: ownSupervisor}
	return f.hooks()
}

func (f *feature) hooks() core.Feature {
	return core.Feature{
		Flags: f.flags, Check: f.check, Open: f.open, Origin: f.origin, Attach: f.attachKeys, Prepare: f.prepare, Start: f.start,
		Stepped: f.stepped, Status: f.status, Save: f.save,
	}
}

func (f *feature) flags(*core.Flags) {
	_ = f.reach(devproto.Launched) // open meets the same error, and can return it
}

// reach tells the supervisor how far the program has come.
func (f *feature) reach(stage devproto.Stage) error {
	f.report.Stage = stage
	return f.writeReport()
}

func (f *feature) writeReport() error {
	if err := devproto.Write(devproto.ReportPath(f.supervisor.Folder), f.report); err != nil {
		return fmt.Errorf("cannot report to colonnade dev: %w", err)
	}
	return nil
}

func (f *feature) check(r *core.Run) error {
	for _, refused := range refusals {
		if r.Given(refused.flag) {
			return cli.Usagef("-%s does not work under colonnade dev, since %s; use go run", refused.flag, refused.reason)
		}
	}
	r.HasOwnEnd = true // the person who edits the game ends the run
	return nil
}

// open reads what the program before has left.
func (f *feature) open(r *core.Run) error {
	f.run = r
	f.report.Live.Folder = r.Game.AssetFolder
	f.report.Live.Package, f.report.Live.Patterns = liveassets.Embedding(r.Game.Assets)
	if err := f.reach(devproto.Configured); err != nil {
		return err
	}
	if err := f.readSurroundings(); err != nil {
		return err
	}

	folder := f.supervisor.Folder
	if f.supervisor.First != devproto.Afresh {
		if err := devproto.Read(historyPath(folder), &f.history); err != nil {
			return err
		}
	}
	if len(f.history.Segments) > 0 && f.history.Game != r.Game.Name {
		r.Say("starting afresh, since the world was of the game %q", f.history.Game)
		f.history = history{}
	}
	// At tick 0 nothing has been played, and an edit may well be meant to mend Startup.
	f.isCarried = len(f.history.Segments) > 0 && f.history.latest().Tick > 0
	if f.isCarried {
		return nil
	}
	f.history = history{}
	return f.history.write(folder) // if this program fails, the next must not bring the old world back
}

// origin makes the run start from the carried world. The settings and the tick rate stay the new program's own.
func (f *feature) origin(r *core.Run) error {
	if !f.isCarried {
		return nil
	}
	r.Origin.Seed = f.history.Seed
	r.Seed = cli.Number{Value: f.history.Seed, Given: true} // so that it is not announced as a new one
	r.Origin.Restore = f.carryOn
	return nil
}

func (f *feature) prepare(r *core.Run) (err error) {
	*core.ReloadingOf(r) = core.Reloading{Active: true, Inspection: f.surroundings.Inspection}
	if err := f.reach(devproto.Opened); err != nil {
		return err
	}
	f.recorder, err = newRecorder(r, f.supervisor.Folder)
	return err
}

// carryOn puts the carried world into the app.
func (f *feature) carryOn() error {
	if err := f.recorder.carryOn(f.history); err != nil {
		return fmt.Errorf("cannot carry the world over: %w", err)
	}
	r := f.run
	r.Say("reloaded at tick %d; Startup and OnEnter do not run again until you restart", r.App.Ticks())
	text := "Reloaded. Startup has not run again; Shift+F12 starts afresh"
	if len(f.recorder.loader.reported) > 0 {
		text = "Reloaded, but not all of the world; the terminal says more"
	}
	r.Announce(core.Message{Kind: messageKind, Text: text})
	return nil
}

func (f *feature) start(r *core.Run) error {
	r.Loop.Rate = cmp.Or(r.Loop.Rate, core.WatchedRate)
	r.Loop.Progress = nil
	f.recorder.start()
	if f.supervisor.First == devproto.Afresh {
		r.Say("started afresh")
	}
	if f.supervisor.First == devproto.Back {
		f.goBack()
	}
	if f.isCarried && f.surroundings.Paused && r.App.TimeScale() != 0 {
		r.App.SetTimeScale(0)
		f.heldPause = true
		r.Say("paused, as before the reload; type go to play on")
	}
	f.storeSurroundings(false)
	return nil
}

// stepped obeys the supervisor between two frames, and so between two ticks.
func (f *feature) stepped(r *core.Run) {
	f.recorder.noteJumps()
	if r.App.Done() || f.recorder.midTick {
		return
	}
	f.heldPause = f.heldPause && r.App.TimeScale() == 0
	for _, order := range f.supervisor.take() {
		if !r.App.Done() {
			f.obey(order)
		}
	}
	f.storeSurroundings(false)
}

func (f *feature) obey(order devproto.Order) {
	switch order.Verb {
	case devproto.HandOver, devproto.Afresh:
		f.run.Stdout = io.Discard // the game goes on in the next program, so this one has no summary to print
		fallthrough
	case devproto.Quit:
		f.end(order.Verb)
		f.run.App.Quit()
	case devproto.Back:
		f.goBack()
	case devproto.Resume:
		f.resume()
	case devproto.Show:
		f.problem = order.Text
	}
}

// end tells the supervisor why the program is ending.
func (f *feature) end(why devproto.Verb) {
	f.report.Ending = why
	if err := f.writeReport(); err != nil {
		f.run.Warn("%v", err)
	}
}

// save stores the world for the next program, if there is to be one.
func (f *feature) save(r *core.Run, failure error) error {
	if failure == nil && f.report.Ending == "" {
		f.end(devproto.Quit)
	}
	defer f.recorder.wait()

	if f.report.Ending == devproto.Quit {
		return nil
	}
	if f.report.Ending != devproto.Afresh {
		if err := f.recorder.storeLastGood(); err != nil {
			r.Warn("the world cannot be carried over, so the next program has an earlier one or none: %v", err)
		}
	}
	// After a failure the user goes back to the editor before another window opens.
	f.storeSurroundings(failure == nil)
	return nil
}
