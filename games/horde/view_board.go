package main

import (
	"strconv"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// This file draws what lies over the churchyard: the clock, the heroes' kit, the minimap and the title.

const (
	minimapZoom = 0.05
	bannerTicks = 4 * second
)

// Minimap is on the two cameras of the minimap. One sees the ground, and the other the dots.
type Minimap struct{}

// lettering returns the style of text at a multiple of the font's size.
func lettering(scale float32, align render.Align, color render.Color) render.TextStyle {
	return render.TextStyle{Font: font, Size: 10 * scale, Align: align, Color: color, Outline: ink, OutlineWidth: 1}
}

// numbered returns a label with a number after it. It is small enough to be inlined, which keeps the text off the heap.
func numbered(label string, n int) string {
	return string(strconv.AppendInt(append(make([]byte, 0, 32), label...), int64(n), 10))
}

func drawBoard(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s.Sim())
	run := engine.ReadResource[Run](s.Sim())
	heroes := newHeroQuery(s.Sim())
	enemies := archetype.NewQuery1[Enemy](s.Sim())
	pen := render.NewCanvas(s).Screen(0)
	return func() {
		drawMeter(pen, xy(viewWidth/2, 4), viewWidth-8, run.Gems/tuning.gemsNeeded(run.Level), sky)
		pen.Text(numbered("Level ", run.Level), xy(5, 9), lettering(1, render.Left, sky))
		pen.Sprite(item(skullItem), xy(9, 26), 0)
		pen.Text(numbered("", run.Kills), xy(17, 21), lettering(1, render.Left, bone))
		pen.Text(numbered("Horde ", enemies.Count()), xy(viewWidth-5, 96), lettering(1, render.Right, ash))

		left := int(max(ticks(tuning.Night)-run.Lasted+second-1, 0) / second)
		pen.Text(numbered("", left/60)+numbered(":", left%60/10)+numbered("", left%10), xy(viewWidth/2, 9), lettering(2, render.Center, bone))
		if run.Waves > 0 && run.Waves <= len(tuning.Waves) && run.Now-run.WaveAt < bannerTicks {
			fade := min(float32(run.WaveAt+bannerTicks-run.Now)/second, 1)
			pen.Text(tuning.Waves[run.Waves-1].Name, xy(viewWidth/2, 44), lettering(2, render.Center, gold.Alpha(fade)))
		}

		// Each hero's upgrades run inwards from a bottom corner.
		for hero := range heroes.All() {
			inwards := float32(1 - 2*hero.Seat)
			at := xy(viewWidth/2-inwards*(viewWidth/2-12), viewHeight-14)
			pen.Sprite(creature(hero.Seat), at, 0)
			for upgrade, rank := range hero.Ranks {
				if rank > 0 {
					at.X += 19 * inwards
					pen.Sprite(item(upgrade), at, 0)
					pen.Text(numbered("", rank), at.Add(xy(4, 2)), lettering(1, render.Left, seatInk[hero.Seat].Lerp(bone, 0.6)))
				}
			}
		}
	}
}

// drawMinimap places the minimap's cameras, and gives them a dot for every enemy.
func drawMinimap(s *engine.System) func() {
	run := engine.ReadResource[Run](s.Sim())
	stage := engine.StateOf[Stage](s.Sim())
	page := engine.ReadResource[Page](s)
	heroes := newHeroQuery(s.Sim())
	enemies := archetype.NewQuery1[engine.Position](s.Sim(), archetype.With[Enemy]())
	cameras := archetype.NewQuery1[render.Camera](s, archetype.With[Minimap](), archetype.IncludeDisabled())
	canvas := render.NewCanvas(s)
	dots := canvas.World(dotLayer)
	return func() {
		const whole = mapWidth * minimapZoom
		area := render.RectAt(viewWidth-86, 12, 80, 80)
		center := run.Middle
		if page.WholeMap {
			area = render.RectAt((viewWidth-whole)/2, 34, whole, whole)
			center = engine.Vec2{}
		}
		for row := range cameras.Rows() {
			camera := row.Get()
			camera.Center = center
			camera.Margin = render.Margin{Left: area.Min.X, Top: area.Min.Y, Right: viewWidth - area.Max.X, Bottom: viewHeight - area.Max.Y}
			if stage.Current() == Night {
				s.Enable(row.Entity())
			} else {
				s.Disable(row.Entity())
			}
		}
		if stage.Current() != Night {
			return
		}
		canvas.Screen(0).Rect(area, 0, render.Material{Fill: ink.Alpha(0), Outline: ash, OutlineWidth: 1})
		color := blood.Alpha(max(1-float32(enemies.Count())/20_000, 0.3)) // fainter dots show where a large horde is thick
		for chunk := range enemies.Chunks() {
			render.Dots(dots, chunk.Columns(), 0, color)
		}
		for hero, at := range heroes.All() {
			dots.Shape(render.Circle(2.5/minimapZoom), at.Vec(), 0, render.Material{Fill: seatInk[hero.Seat].Lerp(bone, 0.4)})
		}
	}
}

// drawTitle shows the name, the keys, and the breeds on the march.
func drawTitle(s *engine.System) func() {
	pen := render.NewCanvas(s).Screen(0)
	return func() {
		pen.Rect(pen.Visible(), 0, render.Material{Fill: ink.Alpha(0.35)})
		pen.Sprite(logo, xy(viewWidth/2, 54), 0)
		for i := range 36 {
			sprite := creature(seats + i*i/3%smallBreeds)
			sprite.Frame = (int(s.Ticks())/8 + i) % walkFrames
			pen.Sprite(sprite, xy(float32((int(s.Ticks())/2+19*i)%(19*36)-20), float32(viewHeight-36+i*5%7)), 0)
		}
		const keys = "Move: WASD or arrows     Dash: Space or Enter     Aim: hold the mouse button     Map: Tab     Pause: Esc"
		pen.Text(keys, xy(viewWidth/2, viewHeight-16), lettering(1, render.Center, ash))
	}
}
