package main

import (
	"image"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// This file draws what lies over the churchyard: the clock, the score and the minimap.

const minimapZoom = 0.05

var minimap = render.Target{Name: "minimap", Size: image.Pt(80, 80)}

func drawBoard(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s.Sim())
	run := engine.ReadResource[Run](s.Sim())
	enemies := archetype.NewQuery1[Enemy](s.Sim())
	pen := render.NewCanvas(s).Screen(0)
	return func() {
		left := int(max(ticks(tuning.Night)-run.Lasted+second-1, 0) / second)
		drawMeter(pen, xy(viewWidth/2, 4), viewWidth-8, run.Gems/tuning.gemsNeeded(run.Level), rime)
		pen.Numbers("Level %d\nKills %d\nHorde %d", xy(5, 9), lettering(1, render.Left, bone), run.Level, run.Kills, enemies.Count())
		pen.Numbers("%d:%02d", xy(viewWidth/2, 9), lettering(2, render.Center, bone), left/60, left%60)
		if age := float32(run.Now)/second - run.Announced.From; age < 4 {
			pen.Text(run.Announced.Herald, xy(viewWidth/2, 44), lettering(2, render.Center, bone.Alpha(4-age)))
		}
	}
}

// drawMinimap gives the minimap's camera a dot for every enemy, and shows its picture. A key widens that to the whole map.
func drawMinimap(s *engine.System) func() {
	heroes := archetype.NewQuery1[engine.Position](s.Sim(), archetype.With[Hero]())
	enemies := archetype.NewQuery1[engine.Position](s.Sim(), archetype.With[Enemy]())
	targets := archetype.NewQuery1[render.Target](s)
	state := engine.ReadResource[input.State](s)
	canvas := render.NewCanvas(s)
	dots := canvas.World(dotLayer)
	picture := render.Sprite{Image: minimap.Image()}
	return func() {
		side := minimap.Size.X
		if slices.ContainsFunc(mapKeys, state.Held) {
			side = mapWidth * minimapZoom
		}
		for target := range targets.All() {
			target.Size = image.Pt(side, side)
		}
		dots.Rect(dots.Visible(), 0, render.Material{Fill: ink.Alpha(0.45), Outline: bone})
		for chunk := range enemies.Chunks() {
			render.Dots(dots, chunk.Columns(), 1/minimapZoom, blood.Alpha(0.6))
		}
		for chunk := range heroes.Chunks() {
			render.Dots(dots, chunk.Columns(), 4/minimapZoom, rime)
		}
		canvas.Screen(0).Sprite(picture, xy(viewWidth-5-float32(side)/2, viewHeight-5-float32(side)/2), 0)
	}
}
