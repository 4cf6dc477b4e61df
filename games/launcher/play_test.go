package launcher

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// walk is a whole game in one function: a rule, a key of its own, and a system that draws.
func walk(app *engine.App) {
	input.Bind(app, 0, input.Map{quit: {input.KeyQ}})
	app.Add(engine.Update, func(s *engine.System) func() {
		walked := engine.Resource[engine.Vec2](s)
		return func() {
			*walked = walked.Add(s.Input(0).Stick)
			if s.Input(0).Pressed.Has(quit) {
				s.Quit()
			}
		}
	})
	app.Add(engine.Draw, func(s *engine.System) func() {
		pen := render.NewCanvas(s).Screen(0)
		return func() { pen.Text("walk", engine.Vec2{}, render.TextStyle{}) }
	})
}

func TestASimpleGameHasTheArrowsBesideItsOwnKeys(t *testing.T) {
	g := enginetest.New(t, NewApp(simpleGame("tiny", walk), engine.Options{SyncTest: true}))
	devices := input.DevicesOf(g.App)
	devices.Press(input.KeyArrowUp)
	g.Step(3)
	if walked := *engine.ReadResource[engine.Vec2](g.Sim()); walked != (engine.Vec2{Y: 3}) {
		t.Errorf("it walked %v", walked)
	}
	devices.Tap(input.KeyQ)
	g.StepUntil(5, g.Done)
}

func TestASimpleGameRunsHeadlessThoughItDraws(t *testing.T) {
	game := simpleGame("tiny", walk)
	db := scratch(t, "db")
	whole := runGame(t, game, "-headless", "-seed", "1", "-ticks", "9", "-checked").succeeded()
	runGame(t, game, "-headless", "-seed", "1", "-ticks", "4", "-save", db).succeeded()
	if resumed := runGame(t, game, "-headless", "-ticks", "9", "-load", db).succeeded(); resumed.stdout != whole.stdout || whole.stderr != "" {
		t.Errorf("got %q, and after a load %q; it said %q", whole.stdout, resumed.stdout, whole.stderr)
	}
}
