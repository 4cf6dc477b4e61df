package launcher

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"io"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/settings"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/opengl"
)

// session is one run of a game.
type session[S any] struct {
	options
	game           *Game[S]
	settings       S
	stdout, stderr io.Writer

	app     *engine.App
	window  *opengl.Window // nil if nothing is drawn
	visible bool           // the window is on a display
	exiting engine.Writer[Exiting]
	summary []byte // as it will be printed
}

func (g *Game[S]) launch(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	s := &session[S]{game: g, settings: g.defaults(), stdout: stdout, stderr: stderr}
	flags := flag.NewFlagSet(g.Name, flag.ContinueOnError)
	s.declare(flags)
	if g.Flags != nil {
		g.Flags(flags, &s.settings)
	}
	if err := parse(flags, args); errors.Is(err, flag.ErrHelp) {
		printHelp(flags, stdout)
		return nil
	} else if err != nil {
		return err
	}
	if err := g.configure(&s.settings, s.config, flags, args); err != nil {
		return err
	}
	switch {
	case s.printConfig:
		return settings.Write(stdout, &s.settings)
	case s.printSchedule:
		return s.describe()
	case s.headless && !s.ticks.given && g.Over == nil:
		return usagef("this game has no end, so -headless needs -ticks")
	}
	if err := s.run(ctx); err != nil {
		return err
	}
	return s.report()
}

func (s *session[S]) run(ctx context.Context) (err error) {
	defer func() {
		for _, o := range s.outputs() {
			err = cmp.Or(err, o.close())
		}
	}()
	if err := openOutputs(s.outputs(), s.config); err != nil {
		return err
	}

	setup := s.build()
	if s.drawn() {
		if err := s.open(setup); err != nil {
			return err
		}
		defer s.window.Close()
	}
	if !s.seed.given {
		s.say("seed %d", s.seed.value)
	}
	if s.stats {
		defer s.printStats()
	}

	return s.profiled(func() (err error) {
		// Exit hooks still have the window, and cannot change the summary.
		defer func() { err = errors.Join(err, s.app.Close()) }()
		if err := s.play(ctx); err != nil {
			return err
		}
		return s.summarize()
	})
}

func (s *session[S]) drawn() bool { return !s.headless || s.screenshot.wanted() }

// build makes the app and adds its systems.
func (s *session[S]) build() (setup Setup) {
	if !s.seed.given {
		s.seed.value = freshSeed()
	}
	if s.game.Setup != nil {
		setup = s.game.Setup(s.settings)
	}
	s.app = engine.New(engine.Options{
		Seed: s.seed.value, Workers: int(s.workers.value), TickRate: setup.TickRate, SyncTest: s.syncTest,
	})
	s.app.SetChecked(s.checked)
	s.game.Simulate(s.app, s.settings, s.headless)
	if s.drawn() {
		input.Install(s.app)
		render.Install(s.app)
		s.exiting = engine.NewWriter[Exiting](s.app.View())
		if s.game.Present != nil {
			s.game.Present(s.app, s.settings)
		}
	}
	return setup
}

// open opens a window for the presentation.
func (s *session[S]) open(setup Setup) (err error) {
	o := opengl.Options{
		Title: cmp.Or(s.game.Title, s.game.Name), Width: setup.Width, Height: setup.Height, Offscreen: s.headless,
	}
	s.window, err = opengl.Open(s.app, o)
	if errors.Is(err, opengl.ErrNoDisplay) {
		if !s.screenshot.wanted() || !s.ticks.given {
			return fmt.Errorf("%w; -headless runs without one", err)
		}
		// The run has an end and a product, so nobody need watch it.
		o.Offscreen = true
		s.window, err = opengl.Open(s.app, o)
	}
	s.visible = !o.Offscreen
	return err
}

// start runs Startup, and refuses at once a state that the summary could not hash.
func (s *session[S]) start() error {
	if err := s.app.Start(); err != nil || !s.summarized() {
		return err
	}
	_, err := s.app.Hash()
	return err
}

func (s *session[S]) play(ctx context.Context) error {
	if err := s.start(); err != nil {
		return err
	}
	l := loop{app: s.app, limit: s.ticks, warn: func(warning string) { s.say("warning: %s", warning) }}
	if s.headless && !s.ticks.given {
		l.over = s.game.Over
	}
	var err error
	if s.visible {
		err = l.inRealTime(ctx, s.window)
	} else {
		err = l.flatOut(ctx, s.window != nil, func() { s.say("tick %d", s.app.Ticks()) })
	}
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		s.say("interrupted at tick %d", s.app.Ticks())
	}
	if s.screenshot.wanted() {
		if err := s.photograph(); err != nil {
			return err
		}
	}
	s.app.Quit()
	if s.window == nil {
		return nil
	}
	s.exiting.Send(Exiting{})
	return l.stepped(s.app.Frame(0))
}

func (s *session[S]) photograph() error {
	picture, err := s.window.Screenshot()
	if err != nil {
		return err
	}
	return s.screenshot.explain(png.Encode(&s.screenshot, picture))
}

// say reports progress.
func (s *session[S]) say(format string, args ...any) {
	fmt.Fprintf(s.stderr, "%s: %s\n", s.game.Name, fmt.Sprintf(format, args...))
}
