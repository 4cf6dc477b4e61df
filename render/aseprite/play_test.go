package aseprite

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// game is a headless app with one sheet and one animated entity.
type game struct {
	*engine.App
	t       testing.TB
	files   fstest.MapFS
	reports []string
	hero    archetype.Entity
}

func newGame(t testing.TB, options engine.Options, sheet export, components ...any) *game {
	g := &game{App: engine.New(options), t: t, files: fstest.MapFS{heroPath: {Data: []byte(sheet.String())}}}
	t.Cleanup(func() {
		if len(g.reports) > 0 {
			t.Errorf("unexpected reports: %q", g.reports)
		}
		g.must(g.Close())
	})
	asset.Of(g.App).Mount(g.files)
	asset.Of(g.App).OnError(func(err error) { g.reports = append(g.reports, err.Error()) })
	Install(g.App)
	Install(g.App)
	g.hero = g.Sim().Spawn(components...)
	return g
}

func playing(name string) Animation { return Animation{Sheet: heroPath, Name: name} }

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) animation() *Animation { return archetype.Of[Animation](g.Sim()).Get(g.hero) }

func (g *game) sprite() *render.Sprite { return archetype.Of[render.Sprite](g.Sim()).Get(g.hero) }

// watch runs some ticks, and returns a hexadecimal digit for the sheet's frame after each. A dot follows if it is done.
func (g *game) watch(ticks int) string {
	g.t.Helper()
	var seen strings.Builder
	for range ticks {
		g.must(g.Tick())
		fmt.Fprintf(&seen, "%x", g.sprite().Region.X/8)
		if g.animation().Done() {
			seen.WriteByte('.')
		}
	}
	return seen.String()
}

func (g *game) takeReports() []string {
	reports := g.reports
	g.reports = nil
	return reports
}

func TestDirectionsAndRepeats(t *testing.T) {
	for _, c := range []struct {
		direction   string
		to, repeats int
		once        bool
		want        string
	}{
		{"forward", 3, 0, false, "1231231231"},
		{"forward", 3, 2, false, "123123.3.3.3.3."},
		{"forward", 3, 0, true, "123.3.3.3.3.3.3.3."},
		{"forward", 3, 3, true, "123123123.3."},
		{"reverse", 3, 0, false, "3213213213"},
		{"reverse", 3, 1, false, "321.1.1.1.1.1.1.1."},
		{"pingpong", 3, 0, false, "1232123212"},
		{"pingpong", 3, 0, true, "12321.1.1.1.1.1."},
		{"pingpong", 3, 1, false, "123.3.3.3.3.3.3.3."},
		{"pingpong", 3, 3, false, "1232123.3.3.3."},
		{"pingpong", 3, 4, false, "123212321.1."},
		{"pingpong", 2, 3, false, "1212.2.2.2.2.2.2."},
		{"pingpong", 1, 3, false, "111.1.1.1.1.1.1.1."},
		{"pingpong_reverse", 3, 0, false, "3212321232"},
		{"pingpong_reverse", 3, 2, false, "32123.3.3.3.3.3."},
	} {
		sheet := export{durations: slices.Repeat([]int{100}, 5), meta: tags(tag("a", 1, c.to, c.direction, c.repeats))}
		g := newGame(t, engine.Options{TickRate: 10}, sheet, Animation{Sheet: heroPath, Name: "a", Once: c.once})
		equal(t, fmt.Sprintf("%+v", c), g.watch(10), c.want)
	}
}

func TestDurationsDoNotDrift(t *testing.T) {
	for _, rate := range []int{60, 144, 165, 7} {
		g := newGame(t, engine.Options{TickRate: rate}, hero, playing("run"))
		for tick := range 5000 {
			g.must(g.Tick())
			milliseconds := tick * 1000 / rate % 300
			if want := min(max(milliseconds/50-1, 0), 2); g.animation().Frame() != want {
				t.Fatalf("at %d Hz, tick %d shows frame %d, want %d", rate, tick, g.animation().Frame(), want)
			}
		}
	}
}

func TestRulesPlayInEveryTick(t *testing.T) {
	g := newGame(t, engine.Options{TickRate: 20, SyncTest: true}, hero, playing("run"))
	g.SetChecked(true)
	g.Add(engine.Update, func(s *engine.System) func() {
		animations := archetype.NewQuery1[Animation](s)
		return func() {
			for a := range animations.All() {
				switch {
				case s.Ticks() == 4 || s.Ticks() == 7:
					a.PlayOnce("hit")
					a.Reset()
				case a.Name != "hit" || a.Done():
					a.Play("run")
				}
			}
		}
	})
	equal(t, "the frames", g.watch(18), "001"+"99a"+"99aabb."+"001222")
	equal(t, "the warnings", g.Warnings(), nil)
}

func TestSpeedAndPauses(t *testing.T) {
	g := newGame(t, engine.Options{TickRate: 10}, hero, Animation{Sheet: heroPath, Speed: 3})
	equal(t, "all the frames at three times the speed", g.watch(5), "03690")
	g.animation().Speed = 0.5
	equal(t, "half the speed", g.watch(4), "3344")
	g.animation().Paused = true
	equal(t, "a paused animation", g.watch(3), "555")
	g.animation().Paused = false
	engine.PauseOf(g.Sim()).Turn(true)
	equal(t, "a paused game", g.watch(3), "555")
	g.hero = g.Sim().Spawn(playing("hit"))
	equal(t, "an entity that is spawned meanwhile", g.watch(3), "999")

	engine.PauseOf(g.Sim()).Turn(false)
	for _, speed := range []float32{-1, float32(math.NaN()), float32(math.Inf(1))} {
		g.animation().Speed = speed
		equal(t, "a bad speed", g.watch(2), "99")
	}
	equal(t, "the reports", g.takeReports(), []string{
		`aseprite: art/héro 1.json: animation "hit" has the speed -1, so it stands still; make the speed positive and finite`})
}

func TestASaveGoesOnInAnotherApp(t *testing.T) {
	g := newGame(t, engine.Options{}, hero, playing("run"))
	g.Sim().Spawn(playing("hit"))
	g.watch(8)
	var snapshot engine.Snapshot
	g.must(snapshot.Take(g.App))
	saved, err := snapshot.Encode()
	g.must(err)

	other := newGame(t, engine.Options{}, hero, playing("hit")) // its cache holds other entries
	other.watch(1)
	losses, err := snapshot.Decode(other.App, saved)
	g.must(err)
	equal(t, "the losses", losses, nil)
	g.must(snapshot.Restore(other.App))
	equal(t, "the frames", other.watch(30), g.watch(30))
	hash, err := g.Hash()
	g.must(err)
	otherHash, err := other.Hash()
	g.must(err)
	equal(t, "the hash", otherHash, hash)
}

func TestEdits(t *testing.T) {
	g := newGame(t, engine.Options{TickRate: 10, SyncTest: true}, hero, playing("hit"))
	equal(t, "the frames", g.watch(2), "9a")

	edited := hero
	edited.meta = tags(tag("hit", 3, 4, "forward", 0))
	g.files[heroPath] = &fstest.MapFile{Data: []byte(edited.String())}
	g.must(data.Reload(g.App))
	equal(t, "the frames after an edit", g.watch(3), "343")

	g.files[heroPath] = &fstest.MapFile{Data: []byte("{")}
	if data.Reload(g.App) == nil {
		t.Error("a broken sheet gave no error")
	}
	equal(t, "the frames after a mistake", g.watch(3), "434")
}

func TestMissingThingsAreReportedOnce(t *testing.T) {
	g := newGame(t, engine.Options{SyncTest: true}, hero, playing("rnu"))
	g.Sim().Spawn(playing("rnu"))
	equal(t, "the frames", g.watch(3), "0.0.0.")
	equal(t, "the reports", g.takeReports(), []string{`aseprite: art/héro 1.json: no animation is called "rnu"; the tags are "hit", "run"`})

	g.animation().Sheet = "none.json"
	g.watch(3)
	equal(t, "the placeholder's frame", g.sprite().Frame, -1)
	if reports := g.takeReports(); len(reports) != 1 || !strings.Contains(reports[0], "none.json: file does not exist") {
		t.Errorf("a missing sheet gave %q", reports)
	}

	g.animation().Sheet = ""
	g.watch(3)
	equal(t, "the number of reports for no sheet", len(g.takeReports()), 1)

	*g.animation() = playing("hit")
	equal(t, "the mended frames", g.watch(1), "9")
	equal(t, "the mended sprite's frame", g.sprite().Frame, 0)
}

func TestTheSpriteKeepsWhatIsTheGames(t *testing.T) {
	own := render.Sprite{Size: engine.Vec2{X: 3}, Anchor: engine.Vec2{Y: -0.5}, Tint: render.Hex(0xff0000), FlipX: true}
	g := newGame(t, engine.Options{}, hero, playing("hit"), own)
	g.must(g.Frame(0))
	own.Image = asset.ImageAt("art/hero.png")
	own.Region = render.Region{X: 72, W: 8, H: 8}
	equal(t, "the sprite before the first tick", *g.sprite(), own)

	sprites := archetype.Of[render.Sprite](g.Sim())
	sprites.Disable(g.hero)
	g.watch(7)
	sprites.Enable(g.hero)
	g.watch(1)
	own.Region.X = 80
	equal(t, "the sprite after it was disabled", *g.sprite(), own)
}

func TestThePresentationFollowsRealTime(t *testing.T) {
	g := newGame(t, engine.Options{}, hero)
	g.SetTimeScale(0)
	e := g.View().Spawn(playing("hit"))
	var seen []uint16
	for range 5 {
		g.must(g.Frame(70 * time.Millisecond))
		seen = append(seen, archetype.Of[render.Sprite](g.View()).Get(e).Region.X/8)
	}
	equal(t, "the frames", seen, []uint16{9, 9, 10, 11, 11})
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	g := newGame(t, engine.Options{}, hero, playing("run"))
	g.View().Spawn(playing("run"))
	names := []string{"hit", "run", ""}
	animations := archetype.Of[Animation](g.Sim())
	frame := func() {
		animations.Get(g.hero).Play(names[g.Ticks()%3])
		g.must(g.Frame(g.Period()))
	}
	for range 5 {
		frame()
	}
	equal(t, "the number of allocations", allocs.PerRun(20, frame), 0)
}
