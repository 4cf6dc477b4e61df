package render

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// fitting is an app in checked mode, with a Draw system that dresses entities.
type fitting struct {
	*engine.App
	t      *testing.T
	list   *batch.List
	sprite Sprite // 8 units square
	change func(*Looks)
}

func newFitting(t *testing.T) *fitting {
	t.Helper()
	app, list := newApp()
	app.SetChecked(true)
	f := &fitting{App: app, t: t, list: list, sprite: Sprite{Image: addImages(t, app, 1)[0]}}
	app.Add(engine.Draw, func(s *engine.System) func() {
		looks := LooksOf(s)
		return func() {
			if f.change != nil {
				f.change(looks)
			}
		}
	})
	return f
}

// draw returns the quads of a frame in which change runs, unless it is nil.
func (f *fitting) draw(elapsed time.Duration, change func(*Looks)) []quad {
	f.t.Helper()
	f.change = change
	must(f.t, f.Frame(elapsed))
	return quadsOf(f.list)
}

// wantTints checks the sprites of a frame in which change runs.
func (f *fitting) wantTints(when string, change func(*Looks), want ...Color) {
	f.t.Helper()
	var got []Color
	for _, q := range f.draw(0, change) {
		got = append(got, Color(q.sprite.Tint))
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		f.t.Errorf("%s the tints are %v, want %v", when, got, want)
	}
}

var testTint = Hex(0xff8000)

func tinting(entities ...archetype.Entity) func(*Looks) {
	return func(looks *Looks) {
		for _, e := range entities {
			looks.Get(e).Tint = testTint
		}
	}
}

func TestALookLastsUntilItIsClearedOrItsEntityDies(t *testing.T) {
	f := newFitting(t)
	a := f.Sim().Spawn(engine.Position{}, f.sprite)
	b := f.Sim().Spawn(engine.Position{}, f.sprite)
	if twin := f.View().Spawn(engine.Position{}, f.sprite); twin != a {
		t.Fatalf("the presentation's entity is %v, want the same ID as %v", twin, a)
	}
	f.wantTints("at first", tinting(a, b), testTint, testTint, Color{})
	f.wantTints("later", nil, testTint, testTint, Color{})
	f.wantTints("after Clear", func(looks *Looks) { looks.Clear(b) }, testTint, Color{}, Color{})

	f.Sim().Despawn(a)
	heir := f.Sim().Spawn(engine.Position{}, f.sprite)
	if heir.Index() != a.Index() {
		t.Fatalf("%v does not reuse the index of %v", heir, a)
	}
	f.wantTints("with a new entity", tinting(a, archetype.Entity{}), Color{}, Color{}, Color{})
	if table := engine.Resource[sharedLooks](f.View()).table; table.any() || len(table.spare) != 1 {
		t.Errorf("%d pages are in use, and %d spare", len(table.used), len(table.spare))
	}
	f.wantTints("after changes to the dead", func(looks *Looks) {
		looks.Get(heir).Tint = testTint
		*looks.Get(a) = Look{Tint: Hex(1)}
		looks.Clear(a)
	}, testTint, Color{}, Color{})
}

func TestARestoreClearsLooksBeforeTheGameSeesIt(t *testing.T) {
	f := newFitting(t)
	a := f.Sim().Spawn(engine.Position{}, f.sprite)
	b := f.Sim().Spawn(engine.Position{}, f.sprite)
	var snapshot engine.Snapshot
	must(t, snapshot.Take(f.App))
	f.wantTints("at first", tinting(a, b), testTint, testTint)
	must(t, snapshot.Restore(f.App))
	f.wantTints("after a restore", tinting(b), Color{}, testTint)
	f.wantTints("later", nil, Color{}, testTint)
}

func TestARollbackKeepsTheLooksOfTheLiving(t *testing.T) {
	f := newFitting(t)
	survivor := f.Sim().Spawn(engine.Position{}, f.sprite)
	revived := f.Sim().Spawn(engine.Position{}, f.sprite)
	f.Add(engine.Update, func(s *engine.System) func() {
		return func() { s.Despawn(revived) }
	})
	timeline, err := engine.NewTimeline(f.App, func([]engine.Input) error { return nil })
	must(t, err)
	f.wantTints("at first", tinting(survivor, revived), testTint, testTint)

	must(t, timeline.Predict(nil))
	must(t, timeline.Rewind())
	f.wantTints("after a death that no frame saw", nil, testTint, testTint)
	must(t, timeline.Predict(nil))
	f.wantTints("after a predicted death", nil, testTint)
	must(t, timeline.Rewind())
	f.wantTints("after the rollback", nil, testTint, Color{})
}

func TestLooksLeaveTheHashAlone(t *testing.T) {
	f := newFitting(t)
	bare := engine.New(engine.Options{})
	var e archetype.Entity
	for _, app := range []*engine.App{f.App, bare} {
		e = app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 1}, engine.Scale{X: 1, Y: 1}, f.sprite, Flash{Amount: 0.5})
		app.Sim().Spawn(engine.Position{X: 1}, engine.ChildOf{Parent: e}, Circle(1))
	}
	for range 3 {
		must(t, bare.Frame(bare.Period()))
		f.draw(f.Period(), func(looks *Looks) {
			*looks.Get(e) = Look{Tint: testTint, Offset: vec(1, 2), Scale: vec(3, 4)}
			looks.Flash(e, testTint, 1)
		})
	}
	got, err := f.Hash()
	must(t, err)
	want, err := bare.Hash()
	must(t, err)
	if got != want || len(f.Warnings()) > 0 {
		t.Errorf("the hash is %v, want %v; warnings: %q", got, want, f.Warnings())
	}
}

func TestAFlashFadesByItself(t *testing.T) {
	f := newFitting(t)
	e := f.Sim().Spawn(engine.Position{}, f.sprite)
	for seconds, amounts := range map[float32][]uint8{
		0.2: {255, 191, 128, 64, 0, 0}, 0: {255, 0}, -1: {255, 0}, float32(math.NaN()): {255, 0},
	} {
		change := func(looks *Looks) { looks.Flash(e, testTint, seconds) }
		for i, want := range amounts {
			got := f.draw(50*time.Millisecond, change)[0].style.Flash.A
			if max(got, want)-min(got, want) > 1 {
				t.Errorf("%v seconds: the amount in frame %d is %d, want %d", seconds, i, got, want)
			}
			change = nil
		}
		if engine.Resource[sharedLooks](f.View()).table.any() {
			t.Errorf("%v seconds: the look is still kept", seconds)
		}
	}

	f.draw(0, func(looks *Looks) { looks.Get(e).Flash.Amount = 1 })
	if got := f.draw(50*time.Millisecond, nil)[0].style.Flash; got != (batch.RGBA{R: 255, G: 255, B: 255, A: 255}) {
		t.Errorf("a flash that was set has become %v", got)
	}
}

func TestAnOffsetDoesNotChangeTheOrderByY(t *testing.T) {
	f := newFitting(t)
	jumper := f.Sim().Spawn(engine.Position{Y: 0}, f.sprite, ByY{})
	f.Sim().Spawn(engine.Position{Y: -1}, f.sprite, ByY{}, engine.ChildOf{Parent: jumper})
	f.Sim().Spawn(engine.Position{Y: 5}, f.sprite, ByY{})
	var got []float32
	for _, q := range f.draw(0, func(looks *Looks) { looks.Get(jumper).Offset.Y = 20 }) {
		got = append(got, q.sprite.Y)
	}
	if fmt.Sprint(got) != "[5 20 19]" {
		t.Errorf("the heights are %v", got)
	}
}

// A look's offset and scale should do to descendants what the same change to the entity's own components does.
func TestDescendantsFollowALookAsTheyFollowComponents(t *testing.T) {
	for _, scale := range []engine.Vec2{{X: 2, Y: 2}, {X: -2, Y: 2}, {X: -1, Y: -1}, {X: 2, Y: 3}} {
		var pictures [2][]quad
		for i := range pictures {
			f := newFitting(t)
			root := f.Sim().Spawn(engine.Position{X: 10}, engine.Rotation{Angle: 0.5})
			arm := f.Sim().Spawn(engine.Position{X: 3, Y: 4}, engine.ChildOf{Parent: root}, f.sprite)
			f.Sim().Spawn(engine.Position{X: 1, Y: 2}, engine.Rotation{Angle: 1}, engine.ChildOf{Parent: arm}, f.sprite)
			if i == 0 {
				archetype.Of[engine.Position](f.Sim()).Set(root, engine.Position{X: 15, Y: 6})
				archetype.Of[engine.Scale](f.Sim()).Set(root, engine.Scale(scale))
				archetype.Of[engine.Scale](f.Sim()).Set(arm, engine.Scale{X: 4, Y: 4})
			}
			pictures[i] = f.draw(0, func(looks *Looks) {
				if i == 1 {
					*looks.Get(root) = Look{Tint: testTint, Flash: Flash{Amount: 1}, Offset: vec(5, 6), Scale: scale}
					looks.Get(arm).Scale = vec(4, 4)
				}
			})
		}
		for i, q := range pictures[1] {
			got, want := q.sprite, pictures[0][i].sprite
			gap := abs(got.X-want.X) + abs(got.Y-want.Y) + abs(got.Angle-want.Angle)
			if !(gap < 1e-3) || got.Size != want.Size || got.Tint != want.Tint || q.style != (batch.Style{}) {
				t.Errorf("scale %v: got %+v in %v, want %+v", scale, *got, q.style, *want)
			}
		}
	}
}

func TestALookCanBringAnEntityIntoSight(t *testing.T) {
	for _, look := range []Look{{Offset: vec(-100, 0)}, {Scale: vec(-20, 0)}} {
		f := newFitting(t)
		at := engine.Position{X: 700} // the view ends at 640
		entities := []archetype.Entity{
			f.Sim().Spawn(at, f.sprite), f.Sim().Spawn(at, Box(8, 8)), f.Sim().Spawn(at, Overlays{2: {Sprite: f.sprite}}), f.Sim().Spawn(at),
		}
		f.Sim().Spawn(engine.Position{}, engine.ChildOf{Parent: entities[3]}, f.sprite)
		f.Sim().Spawn(at, f.sprite)
		before := len(f.draw(0, nil))
		after := len(f.draw(0, func(looks *Looks) {
			for _, e := range entities {
				*looks.Get(e) = look
			}
		}))
		if before != 0 || after != 4 {
			t.Errorf("%+v: %d quads and then %d, want 0 and 4", look, before, after)
		}
	}
}

func TestProductsOfChannelsAreRounded(t *testing.T) {
	for i := range uint32(1 << 16) {
		a, b := i>>8, i&255
		if got, want := product(a, b), uint32(math.Round(float64(a*b)/255)); got != want {
			t.Fatalf("%d × %d is %d, want %d", a, b, got, want)
		}
	}
}

func TestMisusedLooksAndBlendsAreRefused(t *testing.T) {
	newLooks := func(s *engine.System) func() {
		LooksOf(s)
		return func() {}
	}
	for words, misuse := range map[string]func(*engine.App){
		"LooksOf in a system of the simulation": func(app *engine.App) { app.Add(engine.Update, newLooks) },
		"call render.Install":                   func(app *engine.App) { app.Add(engine.Draw, newLooks) },
		"draw e2v1 with Blend 4: there is no such mode": func(app *engine.App) {
			Install(app)
			app.Sim().Spawn(engine.Position{}, Shape{}, BlendScreen)
			app.Sim().Spawn(engine.Position{}, Shape{}, Blend(4))
		},
		"Blended with mode 9: there is no such mode": func(app *engine.App) {
			Install(app)
			app.Add(engine.Draw, func(s *engine.System) func() {
				canvas := NewCanvas(s)
				return func() { canvas.World(0).Blended(9) }
			})
		},
	} {
		app := engine.New(engine.Options{})
		misuse(app)
		if err := app.Frame(0); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}
