package savetest

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/replay"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/physics"
)

// A boom of slim boxes diverges, and its numbers stay finite for minutes. One of tiny boxes soon overflows.
var (
	slimBox = engine.Vec2{X: 0.1, Y: 0.02}
	tinyBox = engine.Vec2{X: 0.005, Y: 0.005}
)

func newEarth() *engine.App {
	app := engine.New(engine.Options{})
	physics.Install(app, physics.Settings{Gravity: engine.Vec2{Y: -10}})
	return app
}

// blamesAWeld checks that an error names one of a boom's welds, with the cause and a remedy.
func blamesAWeld(t *testing.T, err error, welds []archetype.Entity) {
	t.Helper()
	text := fmt.Sprint(err)
	for i, weld := range welds {
		subject := fmt.Sprintf(`%v "weld %d" WeldJoint: the simulation has diverged: `, weld, i+1)
		if strings.Contains(text, subject) && strings.Contains(text, "Spring") && !strings.Contains(text, "goroutine") {
			return
		}
	}
	t.Fatalf("the error does not blame one of %v: %v", welds, err)
}

func tickUntilFailure(t *testing.T, app *engine.App) error {
	t.Helper()
	for range 10_000 {
		if err := app.Tick(); err != nil {
			return err
		}
	}
	t.Fatal("no tick failed")
	return nil
}

func TestADivergedJointIsNamedAndTheSlotStays(t *testing.T) {
	path := filepath.Join(t.TempDir(), "boom.db")
	app := newEarth()
	welds := spawnBoom(app.Sim(), slimBox, 1)
	early := runTo(t, app, 60)
	saveTo(t, path, app)

	runTo(t, app, 1260)
	blamesAWeld(t, trySave(open(t, path), app), welds)
	loaded := newEarth()
	loadFrom(t, path, loaded)
	equal(t, "the hash of what the slot holds", hashOf(t, loaded), early)

	for _, weld := range welds {
		app.Sim().Despawn(weld)
	}
	mended := runTo(t, app, 1261)
	saveTo(t, path, app)
	loadFrom(t, path, loaded)
	equal(t, "the hash of a save without the welds", hashOf(t, loaded), mended)
}

func TestAReplaySeeksPastADivergence(t *testing.T) {
	app := newEarth()
	welds := spawnBoom(app.Sim(), slimBox, 1)
	var file bytes.Buffer
	recorder, err := replay.Record(app, &file, replay.Header{}, replay.Options{})
	must(t, err)
	want := runTo(t, app, 1900)
	must(t, recorder.Close())
	blamesAWeld(t, recorder.Skipped(), welds)

	recorded, err := replay.Open(bytes.NewReader(file.Bytes()), int64(file.Len()))
	must(t, err)
	viewer := newEarth()
	player, err := recorded.Play(viewer)
	must(t, err)
	must(t, player.Seek(1900))
	equal(t, "the hash after the seek", hashOf(t, viewer), want)
}

// The first release wrote the sample at tick 1,260 of a boom of slim boxes, and could not read it.
func TestADivergedSaveOfTheFirstReleaseOpens(t *testing.T) {
	file, err := save.OpenFS(os.DirFS("testdata"), "diverged.db", game)
	must(t, err)
	app := newEarth()
	losses, err := file.Load(app, slot)
	must(t, err)
	equal(t, "losses", losses, nil)
	equal(t, "the tick", app.Ticks(), 1260)
	runTo(t, app, 1300)
	welds := spawnBoom(newEarth().Sim(), slimBox, 1)
	blamesAWeld(t, trySave(open(t, filepath.Join(t.TempDir(), "boom.db")), app), welds)
}

func TestTheTickThatOverflowsNamesTheJoint(t *testing.T) {
	// A NaN spreads through the post to all that touches it, so each neighbour could be blamed instead.
	for name, neighbour := range map[string]func(w *engine.World, post archetype.Entity){
		"alone": func(*engine.World, archetype.Entity) {},
		"beside a sound weld": func(w *engine.World, post archetype.Entity) {
			sign := w.Spawn(engine.Position{Y: 50}, engine.Rotation{}, physics.Body{}, physics.Collider{Shape: physics.Box(1, 1)})
			w.Spawn(physics.WeldJoint{A: post, B: sign, AnchorA: engine.Vec2{Y: 50}, Spring: boomSpring})
		},
		"under a crate, whose contact makes box2d assert": func(w *engine.World, post archetype.Entity) {
			archetype.Of[physics.Collider](w).Set(post, physics.Collider{Shape: physics.Box(4, 1), Offset: engine.Vec2{Y: 500}})
			w.Spawn(engine.Position{Y: 501}, engine.Rotation{}, physics.Body{}, physics.Collider{Shape: physics.Box(1, 1)})
		},
	} {
		t.Run(name, func(t *testing.T) {
			app := newEarth()
			engine.Resource[physics.Settings](app.Sim()).NoSleep = true
			w := app.Sim()
			// box2d solves the newest bodies first, and the neighbour has the older handles.
			spare := []archetype.Entity{w.Spawn(), w.Spawn()}
			welds := spawnBoom(w, tinyBox, 1)
			for _, e := range spare {
				w.Despawn(e)
			}
			neighbour(w, archetype.Of[physics.WeldJoint](w).Get(welds[0]).A)
			runTo(t, app, 5)
			var early engine.Snapshot
			must(t, early.Take(app))
			later := runTo(t, app, 10)

			blamesAWeld(t, tickUntilFailure(t, app), welds)
			blamesAWeld(t, trySave(open(t, filepath.Join(t.TempDir(), "boom.db")), app), welds)
			must(t, early.Restore(app))
			equal(t, "the hash after a rewind", runTo(t, app, 10), later)
		})
	}
}

func TestAGameThatPassesOnTheOverflowHearsOfTheJoint(t *testing.T) {
	for name, use := range map[string]func(physics.Space, physics.Forces, archetype.Entity, engine.Vec2){
		"force": func(_ physics.Space, forces physics.Forces, e archetype.Entity, at engine.Vec2) {
			forces.ApplyForce(e, at.Mul(0))
		},
		"ray": func(space physics.Space, _ physics.Forces, _ archetype.Entity, at engine.Vec2) {
			space.RayCast(at, engine.Vec2{}, physics.Filter{})
		},
	} {
		app := newEarth()
		app.Add(engine.Update, func(s *engine.System) func() {
			space := physics.SpaceOf(s)
			forces := physics.ForcesOf(s)
			positions := archetype.NewQuery1[engine.Position](s, archetype.Read[engine.Position]())
			return func() {
				for row := range positions.Rows() {
					use(space, forces, row.Entity(), row.Get().Vec())
				}
			}
		})
		spawnBoom(app.Sim(), tinyBox, 1)
		if err := tickUntilFailure(t, app); !strings.Contains(err.Error(), "WeldJoint: the simulation has diverged") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAGameThatDespawnsWhatOverflowsGoesOn(t *testing.T) {
	app := newEarth()
	app.Add(engine.Update, func(s *engine.System) func() {
		positions := archetype.NewQuery1[engine.Position](s, archetype.Read[engine.Position]())
		return func() {
			for row := range positions.Rows() {
				if math.IsNaN(float64(row.Get().X)) {
					s.Despawn(row.Entity())
				}
			}
		}
	})
	spawnBoom(app.Sim(), tinyBox, 1)
	runTo(t, app, 8000)
	equal(t, "the entities that are left", app.Sim().Len(), 0)
	saveTo(t, filepath.Join(t.TempDir(), "boom.db"), app)
}

func TestASaveHoldsAPositionThatTheNextTickWillRefuse(t *testing.T) {
	newGame := func() *engine.App {
		app := newEarth()
		app.Add(engine.Update, func(s *engine.System) func() {
			positions := archetype.NewQuery1[engine.Position](s)
			return func() {
				for position := range positions.All() {
					position.X = float32(math.Inf(1))
				}
			}
		})
		return app
	}
	path := filepath.Join(t.TempDir(), "lost.db")
	app := newGame()
	app.Sim().Spawn(engine.Position{}, physics.Body{})
	want := runTo(t, app, 1)
	saveTo(t, path, app)
	loaded := newGame()
	loadFrom(t, path, loaded)
	equal(t, "the hash", hashOf(t, loaded), want)
}
