package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// Sizes in points, for a window whose shorter side is designSize.
const (
	designSize  = 768
	boardWidth  = 256 // the least width of the board (see Layout), when it is beside the arena
	boardHeight = 150 // and its least height, when it is above
	padding     = 14
	clockHeight = 52
	helpLine    = 26 // the height of one line of key help
)

// Layout is the presentation resource that divides the window between the arena and the board, which holds the
// clock, the scores and the help. The board never covers the arena.
type Layout struct {
	Unit                       float32 // multiplies the sizes that are given for designSize
	Arena, Clock, Scores, Help rect
}

// rect is a part of the screen.
type rect struct{ X, Y, W, H float32 }

// at returns the point at fractions of the width and the height.
func (r rect) at(x, y float32) engine.Vec2 { return engine.Vec2{X: r.X + x*r.W, Y: r.Y + y*r.H} }

func (r rect) inset(by float32) rect { return rect{r.X + by, r.Y + by, r.W - 2*by, r.H - 2*by} }

// split cuts r into the given height and the rest below it.
func (r rect) split(height float32) (top, rest rect) {
	height = clamp(height, 0, r.H)
	return rect{r.X, r.Y, r.W, height}, rect{r.X, r.Y + height, r.W, r.H - height}
}

// left returns the left part of r, as a fraction of its width.
func (r rect) left(fraction float32) rect { return rect{r.X, r.Y, r.W * clamp(fraction, 0, 1), r.H} }

func (r rect) draw(pen render.Pen, corner float32, material render.Material) {
	if r.W > 0 && r.H > 0 {
		pen.Shape(render.Box(r.W, r.H).Rounded(corner), r.at(0.5, 0.5), 0, material)
	}
}

// layoutFor puts the board beside the arena or above it, whichever leaves the arena larger.
func layoutFor(window engine.Vec2) Layout {
	// In a small window the unit stays at 0.8 for as long as there is room, so that text stays legible.
	// The room runs out when the shorter side is less than 440 times the unit.
	short := min(window.X, window.Y)
	unit := max(short/designSize, min(short/440, 0.8))

	var arena, board rect
	helpHeight := helpLine * unit
	beside := min(window.X-boardWidth*unit, window.Y) // the arena's side, with the board beside it
	above := min(window.X, window.Y-boardHeight*unit) // and with the board above it
	if beside >= above {
		// The board takes the spare width, up to a limit, and the pair is centred. The help gets three lines.
		width := min(window.X-beside, 1.3*boardWidth*unit)
		arena = rect{(window.X - beside - width) / 2, (window.Y - beside) / 2, beside, beside}
		board = rect{arena.X + beside - padding*unit/2, arena.Y, width + padding*unit/2, beside}.inset(padding * unit)
		helpHeight *= 3
	} else {
		// The board is at least as wide as the arena, and takes the spare height, up to a limit. The pair is centred.
		width := clamp(1.5*boardWidth*unit, above, window.X)
		height := min(window.Y-above, 2*boardHeight*unit)
		arena = rect{(window.X - above) / 2, (window.Y - above + height) / 2, above, above}
		board = rect{(window.X - width) / 2, arena.Y - height, width, height + padding*unit}.inset(padding * unit)
	}

	layout := Layout{Unit: unit, Arena: arena}
	layout.Clock, board = board.split(clockHeight * unit)
	layout.Scores, layout.Help = board.split(board.H - helpHeight)
	return layout
}

// layOut fits the layout, and the camera with it, to the window.
func layOut(s *engine.System) func() {
	layout := engine.Own[Layout](s)
	screen := engine.ReadResource[render.Screen](s)
	cameras := archetype.NewQuery1[render.Camera](s)
	return func() {
		*layout = layoutFor(screen.Size)
		// The camera's margins are the gaps between the arena and the window's edges.
		low := layout.Arena.at(0, 0)
		high := screen.Size.Sub(layout.Arena.at(1, 1))
		for camera := range cameras.All() {
			camera.Margin = render.Margin{Left: low.X, Top: low.Y, Right: high.X, Bottom: high.Y}
		}
	}
}
