package launcher

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// The tests' game counts ticks and dice. Its screen turns redder with each tick.

type tinySettings struct {
	Players int  `toml:"players" comment:"How many roll the dice"`
	Watch   bool `toml:"watch"`
	Rules   struct {
		Length int `toml:"length"`
		FailAt int `toml:"fail_at"`
	} `toml:"rules"`
	Keys struct {
		Quit []input.Key `toml:"quit"`
	} `toml:"keys"`
}

type tally struct {
	Ticks, Dice, Players, Length int
	Headless                     bool
}

// farewell is the last event that the simulation sends.
type farewell struct{}

// seen is what the presentation has noticed.
type seen struct {
	Frames   int
	Exits    int
	Farewell bool
}

type tinyResult struct {
	tally
	seen
}

func (r tinyResult) String() string { return fmt.Sprintf("the dice came to %d", r.Dice) }

const quit engine.Action = 0

func tinyGame() Game[tinySettings] {
	return Game[tinySettings]{
		Name:  "tiny",
		Setup: func(tinySettings) Setup { return Setup{Width: 64, Height: 48} },
		Defaults: func() (s tinySettings) {
			s.Players = 2
			s.Rules.Length = 30
			s.Keys.Quit = []input.Key{input.KeyQ}
			return s
		},
		Flags: func(flags *flag.FlagSet, s *tinySettings) {
			flags.IntVar(&s.Players, "players", s.Players, "how many roll the dice")
			flags.BoolVar(&s.Watch, "watch", false, "only watch")
		},
		Validate: func(s *tinySettings) error {
			if s.Watch && s.Players == 1 {
				return errors.New("watching needs two players")
			}
			return cmp.Or(InRange(&s.Players, 1, 4), InRange(&s.Rules.Length, 1, 1000))
		},
		Simulate: simulateTiny,
		Present:  presentTiny,
		Over: func(app *engine.App) bool {
			t := engine.ReadResource[tally](app.Sim())
			return t.Ticks >= t.Length
		},
		Result: func(app *engine.App) any {
			return tinyResult{*engine.ReadResource[tally](app.Sim()), *engine.ReadResource[seen](app.View())}
		},
	}
}

// tinyWith is the tiny game with more in its simulation.
func tinyWith(more func(*engine.App)) Game[tinySettings] {
	game := tinyGame()
	game.Simulate = func(app *engine.App, settings tinySettings, headless bool) {
		simulateTiny(app, settings, headless)
		more(app)
	}
	return game
}

func simulateTiny(app *engine.App, settings tinySettings, headless bool) {
	*engine.Resource[tally](app.Sim()) = tally{Players: settings.Players, Length: settings.Rules.Length, Headless: headless}
	for range settings.Players {
		app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 1})
	}
	app.Add(engine.Update, func(s *engine.System) func() {
		t := engine.Resource[tally](s)
		dice := s.Rand()
		farewells := engine.NewWriter[farewell](s)
		return func() {
			t.Ticks++
			t.Dice += dice.IntN(1000)
			if t.Ticks == settings.Rules.FailAt {
				s.Fail(errors.New("the dice fell off the table"))
			}
			if s.Input(0).Pressed.Has(quit) {
				farewells.Send(farewell{})
				s.Quit()
			}
		}
	})
}

func presentTiny(app *engine.App) {
	input.Bind(app, 0, input.Map{quit: engine.Resource[tinySettings](app.View()).Keys.Quit})
	app.Add(engine.Draw, func(s *engine.System) func() {
		t := engine.ReadResource[tally](s.Sim())
		noticed := engine.Resource[seen](s)
		canvas := render.NewCanvas(s)
		farewells := engine.NewReader[farewell](s.Sim())
		exits := engine.NewReader[Exiting](s)
		return func() {
			noticed.Frames++
			for range exits.All() {
				noticed.Exits++
				return // a picture of this frame would be blank
			}
			for range farewells.All() {
				noticed.Farewell = true
			}
			fill := render.Color{R: uint8(t.Ticks), G: 200, A: 255}
			canvas.Screen(0).Shape(render.Box(40, 40), canvas.Size().Mul(0.5), 0, render.Material{Fill: fill})
		}
	})
}

// hookedGame says when its hooks are called.
func hookedGame() Game[tinySettings] {
	return tinyWith(func(app *engine.App) {
		app.Add(engine.Update, func(s *engine.System) func() {
			s.OnEnter(func() { fmt.Fprintln(os.Stderr, "entered") })
			s.OnExit(func() { fmt.Fprintln(os.Stderr, "left") })
			return func() {}
		})
	})
}
