package main

import (
	"math"
	"strconv"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// This file draws the background, the title screen, and the board: the strip along the top that shows the score and the
// lives. Lengths are in pixels. A World pen has y up from the bottom of the field, and a Screen pen has y down.

const (
	boardHeight = 30 // new cubes come from behind it
	cloudSpeed  = 4  // pixels a second
)

func at(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

// newClock returns a function that gives the seconds for which a Draw system has run. Call that once a frame.
func newClock(s *engine.System) func() float64 {
	seconds := engine.Local[float64](s)
	return func() float64 {
		*seconds += float64(s.Delta())
		return *seconds
	}
}

// drawScenery draws the sky, the twinkling stars, the drifting clouds and the city.
func drawScenery(s *engine.System) func() {
	pen := render.NewCanvas(s).World(skyLayer)
	now := newClock(s)
	stars := []engine.Vec2{at(34, 402), at(112, 436), at(150, 318), at(296, 424), at(84, 228), at(274, 252), at(18, 300), at(236, 216)}
	return func() {
		t := now()
		pen.Sprite(skySprite, middle(), 0)
		for i, star := range stars {
			twinkle := render.Animation{Frames: 4, Mode: render.PingPong, Progress: t*(2+float64(i)/3) + float64(i)}
			pen.Sprite(frame(starSprite, twinkle.Frame()), star, 0)
		}
		drift := float32(int(t*cloudSpeed) % fieldWidth)
		// Two copies side by side make the clouds wrap around.
		pen.Sprite(cloudSprite, at(drift-fieldWidth/2, 165), 0)
		pen.Sprite(cloudSprite, at(drift+fieldWidth/2, 165), 0)
		pen.Sprite(citySprite, at(fieldWidth/2, 70), 0)
	}
}

// textStyle returns the style of text over its shadow, at a multiple of the font's size.
func textStyle(times float32, align render.Align, color render.Color) render.TextStyle {
	return render.TextStyle{
		Font: pixelFont, Size: times * fontSize, Color: color, Align: align, VAlign: render.Baseline,
		Shadow: ink, ShadowOffset: at(0, times),
	}
}

// drawText draws text in a textStyle.
func drawText(pen render.Pen, text string, baseline engine.Vec2, times float32, align render.Align, color render.Color) {
	pen.Text(text, baseline, textStyle(times, align, color))
}

// drawTitle shows the name, what each cube is worth, the best score and the keys.
func drawTitle(s *engine.System) func() {
	records := engine.ReadResource[Records](s)
	keys := &engine.ReadResource[Settings](s).Keys
	page := engine.ReadResource[SettingsPage](s)
	pen := render.NewCanvas(s).Screen(boardLayer)
	now := newClock(s)
	devices := engine.ReadResource[input.Devices](s)
	keyName := func(keys []input.Key) string {
		if len(keys) == 0 {
			return "—"
		}
		if label := devices.KeyLabel(keys[0]); pen.CanDraw(label, render.TextStyle{Font: pixelFont}) {
			return label
		}
		return keys[0].String()
	}
	return func() {
		if page.Open {
			return
		}
		t := now()
		pen.Sprite(logoSprite, at(fieldWidth/2, 104), 0)
		for kind, info := range kinds {
			x := float32(70 + 60*kind)
			bob := float32(math.Round(3 * math.Sin(2.5*t-float64(kind))))
			pen.Sprite(cubeSprite(Kind(kind)), at(x, 214+bob), 0)
			pen.Numbers("+%d", at(x, 248), textStyle(1, render.Center, mist), info.score)
		}
		pen.Numbers("Best %d", at(fieldWidth/2, 288), textStyle(2, render.Center, gold), records.Best)

		pen.Rect(render.RectAt(0, 462, fieldWidth, 18), 0, render.Material{Fill: ink})
		drawHints(pen, 475, keyName(keys.Left), "", keyName(keys.Right), "move   ", keyName(keys.Fire), "fire   ", keyName(keys.Pause), "pause")
	}
}

// drawHints draws a centred line of words, which are by turns a key and what it does.
func drawHints(pen render.Pen, baseline float32, words ...string) {
	const gap = 3
	style := render.TextStyle{Font: pixelFont, Size: fontSize}
	x := float32(fieldWidth+gap) / 2
	for _, word := range words {
		x -= (pen.Measure(word, style).X + gap) / 2
	}
	for i, word := range words {
		drawText(pen, word, at(x, baseline), 1, render.Left, [...]render.Color{ice, mist}[i%2])
		x += pen.Measure(word, style).X + gap
	}
}

// drawBoard shows the score, the lives and the best score.
func drawBoard(s *engine.System) func() {
	round := engine.ReadResource[Round](s.Sim())
	records := engine.ReadResource[Records](s)
	standing := engine.ReadResource[Standing](s)
	pen := render.NewCanvas(s).Screen(boardLayer)
	return func() {
		pen.Rect(render.RectAt(0, 0, fieldWidth, boardHeight), 0, render.Material{Fill: slate})
		pen.Rect(render.RectAt(0, 0, fieldWidth, boardHeight-1), 0, render.Material{Fill: ink})
		best := mist
		if standing.NewBest {
			best = gold
		}
		drawText(pen, "Score", at(8, 18), 1, render.Left, mist)
		pen.Numbers("%d", at(43, 22), textStyle(2, render.Left, snow), round.Score)
		var buffer [20]byte // keeps the text off the heap
		record := string(strconv.AppendInt(buffer[:0], int64(records.Best), 10))
		width := pen.Measure(record, render.TextStyle{Font: pixelFont, Size: 2 * fontSize}).X
		drawText(pen, "Best", at(fieldWidth-11-width, 18), 1, render.Right, mist)
		drawText(pen, record, at(fieldWidth-6, 22), 2, render.Right, best)
		for life := range startingLives {
			heart := heartSprite
			if life >= round.Lives {
				heart.Frame = 1 // a lost life
			}
			pen.Sprite(heart, at(float32(fieldWidth/2+12*(life-startingLives/2)), 15), 0)
		}
	}
}
