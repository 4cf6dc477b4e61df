package launcher

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/replay"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/settings"
	"github.com/colonnade-engine/colonnade/render/opengl"
	"github.com/colonnade-engine/colonnade/render/sdlaudio"
)

// session is one run of a game.
type session[S any] struct {
	options
	game     *Game[S]
	settings S
	flags    *flag.FlagSet
	stdout   io.Writer
	stderr   *valve // shut while a run ends

	origin origin[S]
	setup  Setup

	keeping        keeping[S]
	saves          saves
	playback       playback
	recorder       *replay.Recorder
	recorderFailed bool // and that has been said
	notice         notice
	network        network

	app     *engine.App
	window  *opengl.Window // nil if nothing is drawn
	visible bool           // the window is on a display
	exiting engine.Writer[Exiting]
	summary []byte // as it will be printed
}

func (g *Game[S]) newSession(stdout, stderr io.Writer) *session[S] {
	s := &session[S]{game: g, settings: g.defaults(), flags: flag.NewFlagSet(g.Name, flag.ContinueOnError), stdout: stdout, stderr: &valve{to: stderr}}
	s.declare(s.flags)
	if g.Flags != nil {
		g.Flags(s.flags, &s.settings)
	}
	return s
}

// launch runs the game. Unless the run is personal, nothing is kept from one to the next.
func (g *Game[S]) launch(ctx context.Context, args []string, stdout, stderr io.Writer, personal bool) error {
	s := g.newSession(stdout, stderr)
	readInDecimal(s.flags)
	if err := parse(s.flags, args); errors.Is(err, flag.ErrHelp) {
		printHelp(g.newSession(stdout, stderr).flags, stdout) // package flag describes only its own kinds
		return nil
	} else if err != nil {
		return err
	}
	if err := s.check(); err != nil {
		return err
	}
	config, err := readConfig(s.config)
	if err != nil {
		return err
	}
	if err := g.configure(&s.settings, g.defaults(), config, s.flags, args); err != nil {
		return err
	}
	switch {
	case s.printConfig:
		return s.printSettings()
	case s.printSchedule:
		return s.describe()
	case s.headless && !s.ticks.given && s.replay == "" && g.Over == nil && s.inspect == "":
		return usagef("this game has no end, so -headless needs -ticks")
	}
	if personal && !s.headless && s.replay == "" {
		s.recallSettings(config, args)
	}
	return s.runAll(ctx)
}

// printSettings prints those that the simulation would have.
func (s *session[S]) printSettings() error {
	defer s.origin.close()
	if err := s.findOrigin(); err != nil {
		return err
	}
	return settings.Write(s.stdout, &s.origin.settings)
}

func (s *session[S]) run(ctx context.Context) (err error) {
	defer func() { _ = s.stderr.open() }() // there is nowhere left to complain
	defer s.network.close()                // it may wait for the others to hear of it
	defer func() {
		for _, o := range s.outputs() {
			err = cmp.Or(err, o.close())
		}
	}()
	defer s.origin.close()
	if err := s.connect(ctx); err != nil {
		return err
	}
	if err := s.findOrigin(); err != nil {
		return err
	}
	if err := openOutputs(s.outputs(), s.inputs()); err != nil {
		return err
	}

	s.build()
	if s.drawn() {
		if err := s.open(); err != nil {
			return err
		}
		defer s.window.Close()
	}
	if err := s.openKept(); err != nil {
		return err
	}
	defer s.writeKept() // after the exit hooks, and after a failure too
	if !s.seed.given && s.load == "" && s.replay == "" && s.join == "" {
		s.say("seed %d", s.origin.seed)
	}
	if s.stats {
		defer s.printStats()
	}

	return s.profiled(func() (err error) {
		// Exit hooks still have the window, and cannot change the summary.
		defer func() { err = errors.Join(err, s.network.stop(), s.endRecording(), s.closeSaves(), s.app.Close()) }()
		if err := s.play(ctx); err != nil {
			return err
		}
		return s.summarize()
	})
}

func (s *session[S]) drawn() bool { return !s.headless || s.screenshot.wanted() }

// open opens a window for the presentation.
func (s *session[S]) open() (err error) {
	o := opengl.Options{
		Title: cmp.Or(s.game.Title, s.game.Name), Width: s.setup.Width, Height: s.setup.Height, Offscreen: s.headless,
	}
	s.window, err = opengl.Open(s.app, o)
	if errors.Is(err, opengl.ErrNoDisplay) {
		if !s.screenshot.wanted() || !s.ticks.given && s.replay == "" {
			return fmt.Errorf("%w; -headless runs without one", err)
		}
		// The run has an end and a product, so nobody need watch it.
		o.Offscreen = true
		s.window, err = opengl.Open(s.app, o)
	}
	s.visible = !o.Offscreen
	if s.visible {
		sdlaudio.Install(s.app)
	}
	return err
}

// start runs Startup or brings in a file's state. It refuses at once a state that could not be hashed or saved.
func (s *session[S]) start() error {
	if err := s.resume(); err != nil {
		return err
	}
	if err := s.app.Start(); err != nil {
		return err
	}
	if s.summarized() {
		if _, err := s.app.Hash(); err != nil {
			return err
		}
	}
	if s.save.wanted() {
		return s.prepareSave()
	}
	return nil
}

func (s *session[S]) play(ctx context.Context) (err error) {
	if err := s.start(); err != nil {
		return err
	}
	l := loop{app: s.app, limit: s.ticks, watch: s.watchFiles, warn: func(warning string) { s.say("warning: %s", warning) }}
	if s.inspect != "" {
		if err := s.openInspector(&l); err != nil {
			return inFlag("inspect", err)
		}
		defer l.inspector.Close()
	}
	if s.record.wanted() {
		if err := s.beginRecording(); err != nil {
			return err
		}
	}
	if err := s.goOnline(); err != nil {
		return err
	}
	if s.load != "" {
		s.warnOfLoad()
	}
	switch {
	case s.replay != "" && (s.summarized() || s.ticks.given || s.screenshot.wanted()):
		l.over = func(*engine.App) bool { return s.playback.Done() }
	case s.replay != "":
		s.playback.stayOpen(s.app)
	case s.headless && !s.ticks.given && !s.online():
		l.over = s.game.Over
	}

	failure := errPanicked // unless the loop returns
	defer func() { err = s.end(ctx, &l, failure) }()
	failure = s.advance(ctx, &l)
	return failure
}

// advance runs the loop at the pace that suits the run.
func (s *session[S]) advance(ctx context.Context, l *loop) error {
	switch {
	case s.visible:
		return l.inRealTime(ctx, s.window)
	case s.online():
		return l.inRealTime(ctx, s.unseen())
	case l.inspector != nil: // at a pace that a person can follow
		return l.inRealTime(ctx, nowhere{})
	}
	return l.flatOut(ctx, s.window != nil, func() { s.say("tick %d", s.app.Ticks()) })
}

// say reports progress.
func (s *session[S]) say(format string, args ...any) {
	fmt.Fprintf(s.stderr, "%s: %s\n", s.game.Name, fmt.Sprintf(format, args...))
}
