package launcher

import (
	"math"
	"sort"
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// notice is a message that is shown over the game for a while.
type notice struct {
	text    string
	seconds float32 // that are left
}

func (s *session[S]) announce(text string) { s.notice = notice{text: text, seconds: 2} }

func (s *session[S]) complain(err error) {
	s.say("%v", err)
	s.notice = notice{text: err.Error(), seconds: 8}
}

// wrap breaks text into lines that fit: at spaces, or inside a word that is too long, such as a path.
func wrap(text string, fits func(line string) bool) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		for rest := []rune(line); len(rest) > 0; {
			n := max(sort.Search(len(rest), func(i int) bool { return !fits(string(rest[:i+1])) }), 1)
			for space := n; n < len(rest) && space > 0; space-- {
				if rest[space] == ' ' {
					n = space
					break
				}
			}
			lines = append(lines, strings.TrimSpace(string(rest[:n])))
			rest = []rune(strings.TrimSpace(string(rest[n:])))
		}
	}
	return strings.Join(lines, "\n")
}

// drawNotices is the system that shows the notice, and a replay's status, at the bottom of a window.
func (s *session[S]) drawNotices(system *engine.System) func() {
	canvas := render.NewCanvas(system)
	pen := canvas.Screen(math.MaxInt16)
	style := render.TextStyle{Size: 14, Align: render.Center, VAlign: render.Middle}
	show := func(text string, bottom float32) (top float32) {
		if fits := func(line string) bool { return pen.Measure(line, style).X <= canvas.Size().X-36 }; !fits(text) {
			text = wrap(text, fits)
		}
		size := pen.Measure(text, style).Add(engine.Vec2{X: 20, Y: 10})
		at := engine.Vec2{X: canvas.Size().X / 2, Y: bottom - 8 - size.Y/2}
		pen.Shape(render.Box(size.X, size.Y), at, 0, render.Material{Fill: render.Color{A: 200}})
		pen.Text(text, at, style)
		return at.Y - size.Y/2
	}
	return func() {
		bottom := canvas.Size().Y
		if s.replay != "" && s.visible {
			bottom = show(s.playbackStatus(), bottom)
		}
		if status := s.networkStatus(); status != "" {
			bottom = show(status, bottom)
		}
		s.notice.seconds -= system.Delta()
		if s.notice.seconds > 0 {
			show(s.notice.text, bottom)
		}
	}
}
