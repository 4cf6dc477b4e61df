package launcher

import (
	"errors"
	"flag"
	"iter"

	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/physics"
)

func (o *options) declareInspect(flags *flag.FlagSet) {
	flags.Func("inspect", "serve the inspector and pprof at `ADDR`, such as 127.0.0.1:0; a headless game then runs in real time", func(addr string) error {
		o.inspect = addr
		if checkAddress(addr) != nil {
			return errors.New("must be an address with a port, such as 127.0.0.1:0 or :8080")
		}
		return nil
	})
}

// openInspector puts the inspector in charge of the loop's frames.
func (s *session[S]) openInspector(l *loop) (err error) {
	o := inspect.Options{Addr: s.inspect, Game: s.game.Name, Over: l.ended, Log: func(message string) { s.say("%s", message) }}
	if o.Settings, err = s.origin.text(); err != nil {
		return err
	}
	if s.playback.Player != nil {
		o.Replay = s.playback.Player
	}
	if physics.Installed(s.app) {
		o.Outlines = outlines(physics.SpaceOf(s.app.Sim()))
	}
	l.inspector, err = inspect.Open(s.app, o)
	if err == nil {
		s.say("inspector at %s", l.inspector.URL())
	}
	return err
}

func outlines(space physics.Space) iter.Seq[inspect.Outline] {
	return func(yield func(inspect.Outline) bool) {
		for line := range space.DebugLines() {
			faint := line.Kind == physics.SensorLine || line.Kind == physics.ContactLine
			if !yield(inspect.Outline{Entity: line.Entity, From: line.From, To: line.To, Faint: faint}) {
				return
			}
		}
	}
}

// nowhere is the display of a run that is paced, but not shown.
type nowhere struct{}

func (nowhere) Poll()            {}
func (nowhere) Present() error   { return nil }
func (nowhere) RefreshRate() int { return 60 }
func (nowhere) Minimized() bool  { return false }
