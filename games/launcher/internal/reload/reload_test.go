//go:build !js

package reload

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/games/internal/devproto"
	"github.com/colonnade-engine/colonnade/physics"
)

var seeded = []string{"-seed", "7"}

// rain drops a ball into a bowl in each tick, at a random place.
func rain(s *engine.System) func() {
	balls := archetype.NewSpawner3[engine.Position, physics.Body, physics.Collider](s)
	random := s.Rand()
	return func() {
		balls.Spawn(engine.Position{X: random.Float32(), Y: 3}, physics.Body{}, physics.Collider{Shape: physics.Circle(0.3)})
	}
}

func pile(app *engine.App) {
	physics.Install(app, physics.Settings{Gravity: engine.Vec2{Y: -10}})
	app.Sim().Spawn(engine.Position{}, physics.Body{Type: physics.Static}, physics.Collider{Shape: physics.Box(40, 1)})
	app.Add(engine.Update, rain)
}

// Tally is what the toy games count in.
type Tally struct{ Starts, Ticks, Held, Presses, Releases int }

// counting returns a game whose ticks, and ticks with action 0 held, count step each. It fails in the tick failAt.
func counting(step int, failAt uint64) func(*engine.App) {
	return func(app *engine.App) {
		app.Add(engine.Startup, func(s *engine.System) func() {
			tally := engine.Resource[Tally](s)
			return func() { tally.Starts++ }
		})
		app.Add(engine.Update, func(s *engine.System) func() {
			tally := engine.Resource[Tally](s)
			return func() {
				in := s.Input(0)
				tally.Ticks += step
				tally.Held += step * int(in.Held)
				tally.Presses += int(in.Pressed)
				tally.Releases += int(in.Released)
				if s.Ticks() == failAt {
					panic("the rule is wrong")
				}
			}
		})
	}
}

// holding holds action 0 in the frames after from, up to and including to.
func holding(from, to int) func(int, *engine.App, func(devproto.Verb)) {
	return func(frame int, app *engine.App, _ func(devproto.Verb)) {
		var in engine.Input
		if frame >= from && frame < to {
			in.Held = 1
		}
		app.Feed(0, in)
	}
}

func TestPhysicsCarriesOnExactly(t *testing.T) {
	unbroken := newSession(t).run(program{simulate: pile, ticks: 40, args: seeded})

	s := newSession(t)
	first := s.run(program{simulate: pile, ticks: 17, args: seeded})
	s.run(program{simulate: pile, ticks: 6, args: []string{"-sync-test", "-checked"}}).says("reloaded at tick 17")
	last := s.run(program{simulate: pile, ticks: 17}).says("reloaded at tick 23").isSilentOn("seed").isSilentOn("warning")
	equal(t, "the hash", last.hash(), unbroken.hash())
	equal(t, "the summary of a program that hands over", first.out, "")
}

func TestAFailedTickLeavesTheWorldBeforeIt(t *testing.T) {
	s := newSession(t)
	s.run(program{simulate: counting(1, 0), ticks: 5})
	failed := s.run(program{simulate: counting(10, 29), ticks: 99, each: holding(20, 22)}).says("the rule is wrong")
	equal(t, "the status", failed.status, 1)

	mended := s.run(program{simulate: counting(1000, 0), ticks: 1}).says("reloaded at tick 28")
	equal(t, "the tally", resource[Tally](mended), Tally{Starts: 1, Ticks: 5 + 230 + 1000, Held: 20, Presses: 1, Releases: 1})
}

func TestCodeThatFailsAtOnceLosesNothing(t *testing.T) {
	s := newSession(t)
	s.run(program{simulate: counting(1, 0), ticks: 5})
	s.run(program{ticks: 9, simulate: func(app *engine.App) { // it has no Tally
		app.Add(engine.Update, func(s *engine.System) func() { return func() { s.Fail(errors.New("no")) } })
	}}).says("not carried over: resource", "Tally")
	s.run(program{ticks: 9, simulate: func(app *engine.App) {
		app.Add(engine.Update, func(*engine.System) func() { panic("in the set-up") })
	}}).says("in the set-up")

	equal(t, "the tally", resource[Tally](s.run(program{simulate: counting(1, 0), ticks: 1})), Tally{Starts: 1, Ticks: 6})
}

func TestStartingAfresh(t *testing.T) {
	for name, next := range map[string]program{
		"by order":     {first: devproto.Afresh},
		"another game": {name: "other"},
	} {
		s := newSession(t)
		s.run(program{simulate: counting(1, 0), ticks: 5})
		next.simulate = counting(1, 1)
		next.ticks = 9
		s.run(next).says("afresh")

		// That program has failed in its first tick, which leaves neither its own world nor the old one.
		mended := s.run(program{name: next.name, simulate: counting(1, 0), ticks: 2}).isSilentOn("reloaded")
		equal(t, name, resource[Tally](mended), Tally{Starts: 1, Ticks: 2})
	}
}

func TestGoingBackRepeatsTheInputUnderEachNewProgram(t *testing.T) {
	s := newSession(t)
	s.run(program{simulate: counting(1, 0), ticks: 130, each: holding(120, 130)})

	doubled := s.run(program{simulate: counting(2, 0), first: devproto.Back, ticks: 300})
	doubled.says("back from tick 130 to tick 30, to repeat 10.0 s", "repeated the input up to tick 130")
	equal(t, "the tally", resource[Tally](doubled), Tally{Starts: 1, Ticks: 30 + 600, Held: 20, Presses: 1, Releases: 1})

	// The same ten seconds come again, and a reload in their middle does not cut them short.
	s.run(program{simulate: counting(3, 0), ticks: 96, each: func(frame int, _ *engine.App, order func(devproto.Verb)) {
		if frame == 1 {
			order(devproto.Back)
		}
	}}).says("back from tick 331 to tick 30")
	last := s.run(program{simulate: counting(100, 0), ticks: 20, each: holding(10, 12)})
	equal(t, "the ticks held", resource[Tally](last).Held, 5*3+5*100+2*100)

	// Playing on has ended the clip.
	s.run(program{simulate: counting(1, 0), first: devproto.Back, ticks: 1}).says("back from tick 145 to tick 40")
	if worlds, _ := filepath.Glob(filepath.Join(s.folder, worldPrefix+"*")); len(worlds) != 2 {
		t.Errorf("these worlds are left: %q", worlds)
	}
}

func TestTheHistoryBeginsAgainAtAJump(t *testing.T) {
	s := newSession(t)
	s.run(program{simulate: counting(1, 0), ticks: 40, each: func(frame int, app *engine.App, order func(devproto.Verb)) {
		if frame == 25 {
			engine.Resource[Tally](app.Sim()).Ticks = 1000
			app.MarkEdited()
			order(devproto.Back)
		}
	}}).says("cannot go back: nothing has been played")
	repeated := s.run(program{simulate: counting(2, 0), first: devproto.Back, ticks: 1}).says("to tick 25")
	equal(t, "the ticks counted", resource[Tally](repeated).Ticks, 1002)
}

func TestARepeatUsesTodaysDataFiles(t *testing.T) {
	type Tuning struct{ Speed int }
	files := fstest.MapFS{"tuning.toml": {Data: []byte("speed = 1")}}
	tuned := func(app *engine.App) { data.Resource[Tuning](app, "tuning.toml") }
	edit := func(at int, text string) func(int, *engine.App, func(devproto.Verb)) {
		return func(frame int, app *engine.App, _ func(devproto.Verb)) {
			if frame == at {
				files["tuning.toml"] = &fstest.MapFile{Data: []byte(text)}
				equal(t, "the error of reloading", data.Reload(app), nil)
			}
		}
	}

	s := newSession(t)
	s.run(program{simulate: tuned, assets: files, ticks: 20, each: edit(10, "speed = 2")})
	repeated := s.run(program{simulate: tuned, assets: files, first: devproto.Back, ticks: 15, each: edit(3, "speed = 3")})
	equal(t, "the speed", resource[Tuning](repeated).Speed, 3)
	equal(t, "the status", repeated.status, 0)
}

func TestEditedDefaultsTakeEffect(t *testing.T) {
	type Rules struct {
		Speed, Lives int
		names        [2]string
		Hero         archetype.Entity
	}
	version := func(n int) func(*engine.App) {
		return func(app *engine.App) {
			physics.Install(app, physics.Settings{Gravity: engine.Vec2{Y: float32(-n)}})
			rules := engine.Resource[Rules](app.Sim())
			*rules = Rules{Speed: n, Lives: 10 * n, names: [2]string{strings.Repeat("a", n)}}
			for range n {
				rules.Hero = app.Sim().Spawn(engine.Position{})
			}
			app.Add(engine.Update, func(s *engine.System) func() {
				rules := engine.Resource[Rules](s)
				return func() { rules.Lives-- }
			})
		}
	}

	s := newSession(t)
	hero := resource[Rules](s.run(program{simulate: version(1), ticks: 3})).Hero
	edited := s.run(program{simulate: version(2), ticks: 1}).says("Rules.Speed", "another value: ", "Rules.Lives")
	equal(t, "the rules", resource[Rules](edited), Rules{Speed: 2, Lives: 6, names: [2]string{"aa"}, Hero: hero})
	equal(t, "the gravity", resource[physics.Settings](edited).Gravity.Y, -2)

	repeated := s.run(program{simulate: version(3), first: devproto.Back, ticks: 1})
	equal(t, "the rules after going back", resource[Rules](repeated), Rules{Speed: 3, Lives: 29, names: [2]string{"aaa"}, Hero: hero})
}

func roll(s *engine.System) func() {
	tally := engine.Resource[Tally](s)
	runs := engine.Local[int](s)
	random := s.Rand()
	return func() {
		*runs++
		*tally = Tally{Ticks: *runs, Held: random.IntN(1 << 30)}
	}
}

func cast(s *engine.System) func()  { return roll(s) }
func throw(s *engine.System) func() { return roll(s) }

func TestARenamedSystemKeepsItsStateIfThatIsUnambiguous(t *testing.T) {
	with := func(systems ...func(*engine.System) func()) func(*engine.App) {
		return func(app *engine.App) {
			for _, system := range systems {
				app.Add(engine.Update, system)
			}
		}
	}
	unbroken := newSession(t).run(program{simulate: with(roll), ticks: 9, args: seeded})

	s := newSession(t)
	s.run(program{simulate: with(roll), ticks: 3, args: seeded})
	s.run(program{simulate: with(cast), ticks: 3}).says("reload.cast takes over the state of reload.roll").isSilentOn("warning")
	equal(t, "the tally", resource[Tally](s.run(program{simulate: with(roll), ticks: 3})), resource[Tally](unbroken))

	split := s.run(program{simulate: with(cast, throw), ticks: 3})
	split.says("not carried over: local int of roll", "PCG of roll").isSilentOn("takes over")
	equal(t, "the runs", resource[Tally](split).Ticks, 3)
}

func TestAPausedGameStaysPaused(t *testing.T) {
	s := newSession(t)
	s.run(program{simulate: counting(1, 0), ticks: 9, each: func(frame int, app *engine.App, _ func(devproto.Verb)) {
		if frame == 4 {
			app.SetTimeScale(0)
		}
	}})
	resumed := s.run(program{simulate: counting(1, 0), ticks: 9, each: func(frame int, _ *engine.App, order func(devproto.Verb)) {
		if frame == 7 {
			order(devproto.Resume)
		}
	}}).says("paused, as before")
	equal(t, "the tick", resumed.app.Ticks(), 6)
}

func TestANewTickRateTakesEffect(t *testing.T) {
	s := newSession(t)
	s.run(program{simulate: counting(1, 0), ticks: 30})
	faster := s.run(program{simulate: counting(1, 0), rate: 50, ticks: 2}).says("the tick rate is now 50")
	equal(t, "the ticks counted", resource[Tally](faster).Ticks, 32)
}

func TestAWorldThatCannotBeEncodedIsReported(t *testing.T) {
	type Unknown struct{ N int }
	s := newSession(t)
	spoiled := s.run(program{simulate: counting(1, 0), ticks: 25, each: func(frame int, app *engine.App, _ func(devproto.Verb)) {
		if frame == 15 {
			app.Sim().Spawn(Unknown{1})
		}
	}})
	spoiled.says("as the world is now, it cannot be carried over", "the next program has an earlier one", "Unknown")
	s.run(program{simulate: counting(1, 0), ticks: 1}).says("reloaded at tick 10")
}

func TestWhatCannotWorkIsRefused(t *testing.T) {
	for _, name := range []string{"-record", "-replay"} {
		refused := newSession(t).run(program{args: []string{name, filepath.Join(t.TempDir(), "a.replay")}})
		equal(t, name, refused.says(name+" does not work under colonnade dev").status, 2)
	}
}

func TestTheEndOfTheOrdersQuits(t *testing.T) {
	var s supervisor
	s.listen(strings.NewReader(`{"Verb":"back"}` + "\n"))
	orders := s.take()
	equal(t, "the orders", [2]devproto.Order(orders), [2]devproto.Order{{Verb: devproto.Back}, {Verb: devproto.Quit}})
}
