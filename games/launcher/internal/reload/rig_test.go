//go:build !js

package reload

import (
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/internal/devproto"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform/node"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/replays"
)

// tickRate keeps ten seconds short.
const tickRate = 10

// session runs programs one after another in this process, and plays their supervisor.
type session struct {
	t      *testing.T
	folder string
}

func newSession(t *testing.T) session { return session{t, t.TempDir()} }

// program is one version of a game, and what happens while it runs.
type program struct {
	name     string
	rate     int
	assets   fs.FS
	first    devproto.Verb
	args     []string
	simulate func(app *engine.App)

	// ticks is how many frames run before the order to hand over. Each has one tick, unless the game is paused.
	ticks int
	// each is called before the first frame and after each, with the number of frames so far.
	each func(frame int, app *engine.App, order func(devproto.Verb))
}

// outcome is a program that has ended.
type outcome struct {
	t         *testing.T
	app       *engine.App
	status    int
	said, out string
}

// hurried is a platform without a window, whose loop never sleeps.
type hurried struct{ node.Platform }

func (hurried) Loop(frame platform.Frame) {
	for done := false; !done; {
		_, done = frame()
	}
}

// oneTick makes each frame as long as a tick.
type oneTick struct{ *engine.App }

func (c oneTick) Frame(time.Duration) error { return c.App.Frame(c.Period()) }

func (s session) run(p program) outcome {
	boss := &supervisor{Start: devproto.Start{Folder: s.folder, First: p.first}}
	order := func(verb devproto.Verb) { boss.add(devproto.Order{Verb: verb}) }
	f := &feature{supervisor: boss}
	o := outcome{t: s.t}
	frames := 0
	between := func(r *core.Run) {
		f.recorder.wait()
		f.recorder.gap = minGap // whatever a world has cost on this machine
		if p.each != nil {
			p.each(frames, r.App, order)
		}
		if frames == p.ticks {
			order(devproto.HandOver)
		}
		frames++
	}
	script := core.Feature{Stepped: between, Start: func(r *core.Run) error {
		o.app = r.App
		r.Loop.Controller = oneTick{r.App}
		between(r)
		return nil
	}}

	var stdout, stderr strings.Builder
	launched := core.Program{
		Game: p.game(), Platform: hurried{}, Features: []core.Feature{replays.New(), script, f.hooks()},
		Args: append([]string{"-headless"}, p.args...), Stdout: &stdout, Stderr: &stderr,
	}
	o.status = launched.Launch(s.t.Context())
	o.said = stderr.String()
	o.out = stdout.String()
	return o
}

func (p program) game() *core.Game {
	return &core.Game{
		Name:     cmp.Or(p.name, "toy"),
		Assets:   p.assets,
		Defaults: func() core.Settings { return new(struct{}) },
		Flags:    func(*flag.FlagSet, core.Settings) {},
		Validate: func(core.Settings) error { return nil },
		Setup:    func(core.Settings) core.Setup { return core.Setup{TickRate: cmp.Or(p.rate, tickRate)} },
		Simulate: func(app *engine.App, _ core.Settings, _ bool) { p.simulate(app) },
	}
}

func (o outcome) says(texts ...string) outcome {
	o.t.Helper()
	for _, text := range texts {
		if !strings.Contains(o.said, text) {
			o.t.Errorf("it did not say %q, but:\n%s", text, o.said)
		}
	}
	return o
}

func (o outcome) isSilentOn(text string) outcome {
	o.t.Helper()
	if strings.Contains(o.said, text) {
		o.t.Errorf("it said %q:\n%s", text, o.said)
	}
	return o
}

func (o outcome) hash() string {
	o.t.Helper()
	hash, err := o.app.Hash()
	if err != nil || o.status != 0 {
		o.t.Fatalf("%v; the status is %d:\n%s", err, o.status, o.said)
	}
	return fmt.Sprint(o.app.Ticks(), " ", hash)
}

func resource[T any](o outcome) T { return *engine.Resource[T](o.app.Sim()) }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}
