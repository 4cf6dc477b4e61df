package launcher

import (
	"math"
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// notice is a message that is shown over the game for a while.
type notice struct {
	text    string
	seconds float32 // that are left
}

func (s *session[S]) announce(text string) {
	s.say("%s, at tick %d", strings.ToLower(text[:1])+text[1:], s.app.Ticks())
	s.notice = notice{text, 2}
}

func (s *session[S]) complain(err error) {
	s.say("%v", err)
	s.notice = notice{strings.ReplaceAll(err.Error(), ": ", ":\n"), 8}
}

// drawNotices is the system that shows the notice, and a replay's status, at the bottom of a window.
func (s *session[S]) drawNotices(system *engine.System) func() {
	canvas := render.NewCanvas(system)
	pen := canvas.Screen(math.MaxInt16)
	style := render.TextStyle{Size: 14, Align: render.Center, VAlign: render.Middle}
	show := func(text string, bottom float32) (top float32) {
		size := pen.Measure(text, style).Add(engine.Vec2{X: 20, Y: 10})
		at := engine.Vec2{X: canvas.Size().X / 2, Y: bottom - 8 - size.Y/2}
		pen.Shape(render.Box(size.X, size.Y), at, 0, render.Material{Fill: render.Color{A: 200}})
		pen.Text(text, at, style)
		return at.Y - size.Y/2
	}
	return func() {
		bottom := canvas.Size().Y
		if s.player != nil && s.visible {
			bottom = show(s.playbackStatus(), bottom)
		}
		if s.notice.seconds -= system.Delta(); s.notice.seconds > 0 {
			show(s.notice.text, bottom)
		}
	}
}
