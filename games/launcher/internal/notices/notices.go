// Package notices is the launcher's feature that draws messages at the bottom of the window: the status
// line of each feature, and above them the latest notice, which is a message that shows for a few seconds. A feature is
// an optional part of the launcher, and a run is one launch of a game.
package notices

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/render"
)

// The layout of a message, in points.
const (
	gap      = 8  // around its box
	paddingX = 10 // between the box and the text
	paddingY = 5
)

// New returns the feature. It belongs last in the launcher's list of features, so that it draws the other features'
// messages in the same frame.
func New() core.Feature { return core.Feature{Attach: attach} }

// editors holds the functions given to [OnMessage]. It is a resource of the presentation's world, app.View().
type editors struct {
	list []func(*core.Message) `colonnade:"transient"`
}

// OnMessage implements launcher.OnMessage. It registers a function that may change each message before it is drawn.
func OnMessage(app *engine.App, edit func(*core.Message)) {
	all := engine.Resource[editors](app.View())
	all.list = append(all.list, edit)
}

func attach(r *core.Run) {
	if r.Headless {
		return
	}
	p := &painter{run: r, editors: engine.Resource[editors](r.App.View())}
	r.App.Add(engine.Draw, p.system, engine.Named("launcher.notices"), engine.Allocates())
}

// painter is the state of the system that draws the messages.
type painter struct {
	run     *core.Run
	editors *editors
	pen     render.Pen
	size    engine.Vec2 // of the window
	bottom  float32     // the y above which the next message goes: the top of the last one, or the window's bottom
}

func (p *painter) system(s *engine.System) func() {
	canvas := render.NewCanvas(s)
	p.pen = canvas.Screen(math.MaxInt16) // the highest layer, so that messages cover the game
	return func() {
		p.size = canvas.Size()
		p.bottom = p.size.Y
		for i := range p.run.Features {
			if status := p.run.Features[i].Status; status != nil {
				p.show(status(p.run))
			}
		}

		notice := &p.run.Notice
		notice.Seconds -= s.Delta() // count down the time left
		if notice.Seconds > 0 {
			p.show(notice.Message)
		}
	}
}

// show draws a message above the earlier ones, unless it is empty or the game hides it.
func (p *painter) show(m core.Message) {
	if m.Text == "" {
		return
	}
	m = p.edited(m)
	if m.Text == "" {
		return
	}

	// The box is placed around the text, so any alignment that the game has chosen is overridden.
	m.Style.Align = render.Center
	m.Style.VAlign = render.Middle
	fits := func(line string) bool { return p.pen.Measure(line, m.Style).X <= p.size.X-2*(gap+paddingX) }
	if !fits(m.Text) {
		m.Text = wrap(m.Text, fits)
	}

	box := p.pen.Measure(m.Text, m.Style).Add(engine.Vec2{X: 2 * paddingX, Y: 2 * paddingY})
	centre := engine.Vec2{X: p.size.X / 2, Y: p.bottom - gap - box.Y/2}
	if m.Background != (render.Material{}) { // the zero Material would be drawn white
		p.pen.Shape(render.Box(box.X, box.Y), centre, 0, m.Background)
	}
	p.pen.Text(m.Text, centre, m.Style)
	p.bottom = centre.Y - box.Y/2
}

// edited gives a message the usual style, and then lets the game change it.
func (p *painter) edited(m core.Message) core.Message {
	m.Style = render.TextStyle{Size: 14}
	m.Background = render.Material{Fill: render.Color{A: 200}}
	for _, edit := range p.editors.list {
		edit(&m)
	}
	return m
}
