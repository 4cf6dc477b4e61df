package menus_test

import (
	"image"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/games/launcher/menus"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

const loopback = "127.0.0.1:0"

// add is the command that adds to the tally.
type add int

// tally is the whole simulation.
type tally struct{ Sum int }

// rig is a game with one menu, which has every control.
type rig struct {
	t      *testing.T
	app    *engine.App // of the present run
	slot   string
	hidden bool                        // the menu is not described
	player func(*engine.System) func() // a Draw system, or nil

	saves, exits, leaves int // how often "Save", "Save and leave" and "Leave" have returned true
}

func (r *rig) game() launcher.Game[struct{}] {
	return launcher.Game[struct{}]{
		Name:  "tally",
		Setup: func(struct{}) launcher.Setup { return launcher.Setup{Width: 480, Height: 400} },
		Simulate: func(app *engine.App, _ struct{}, _ bool) {
			app.Add(engine.Update, addUp)
		},
		Present: func(app *engine.App) {
			r.app = app
			menus.Install(app)
			menus.Install(app)
			audio.Install(app).SetVolume(audio.Music, 0.5)
			audio.Install(app).SetVolume(audio.Effects, 0.8)
			app.Add(engine.Draw, r.showMenu)
			if r.player != nil {
				app.Add(engine.Draw, r.player, engine.Allocates())
			}
		},
	}
}

func addUp(s *engine.System) func() {
	total := engine.Resource[tally](s)
	adds := engine.CommandsOf[add](s)
	return func() {
		for _, amount := range adds.All() {
			total.Sum += int(amount)
		}
	}
}

func (r *rig) showMenu(s *engine.System) func() {
	gui := ui.Of(s)
	m := menus.Of(s)
	count := func(times *int, happened bool) {
		if happened {
			*times++
		}
	}
	return func() {
		if !r.hidden {
			gui.Menu("Tally", func() {
				m.Continue("Continue", r.slot)
				m.Command("Add", add(1))
				count(&r.saves, m.Save("Save", r.slot))
				count(&r.exits, m.Save("Save and leave", r.slot))
				m.Online("Play online", launcher.Host{Address: loopback, Peers: 1})
				m.Volume("Music", audio.Music)
				count(&r.leaves, m.Leave("Leave"))
			})
		}
	}
}

func (r *rig) sum() int { return engine.ReadResource[tally](r.app.Sim()).Sum }

func (r *rig) shows(label string) bool {
	_, ok := ui.Of(r.app.View()).Find(label)
	return ok
}

func (r *rig) focus() string {
	label, _ := ui.Of(r.app.View()).Focused()
	return label
}

// steppedRig is a rig that the test steps. No launcher answers its requests.
type steppedRig struct {
	*rig
	*enginetest.Game
}

func newSteppedRig(t *testing.T) steppedRig {
	r := &rig{t: t, slot: "night"}
	app := launcher.NewApp(r.game(), engine.Options{Workers: 1})
	screen := engine.Resource[render.Screen](app.View())
	screen.Size = engine.Vec2{X: 480, Y: 400}
	screen.Pixels = image.Pt(480, 400)
	stepped := steppedRig{r, enginetest.New(t, app)}
	stepped.Step(1)
	return stepped
}

func (r steppedRig) click(label string) {
	r.t.Helper()
	rect, ok := ui.Of(r.View()).Find(label)
	if !ok {
		r.t.Fatalf("%q is not on show", label)
	}
	input.DevicesOf(r.App).MovePointer(rect.Center())
	r.tap(input.MouseLeft)
}

func (r steppedRig) tap(key input.Key) {
	input.DevicesOf(r.App).Tap(key)
	r.Step(3)
}

// send sends an event in the presentation, and runs a frame.
func send[T any](r steppedRig, event T) {
	engine.NewWriter[T](r.View()).Send(event)
	r.Step(1)
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
