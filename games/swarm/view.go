package main

import (
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// This file is Swarm's presentation: it reads the keys and draws the particles, which are called motes. Motes are born
// at a few moving emitters, called springs. A brood is the motes born at one spring in one tick, and a run is a slice
// of neighbouring rows in storage that are all of one brood. A mote's colour depends only on its spring and its age, so
// a whole run is drawn in one colour.

const (
	moteLayer render.Layer = iota
	panelLayer
)

const (
	worldWidth, worldHeight = 1600, 900

	// ageBands is how many bands of age, and so colours, a mote goes through. Each band costs one draw call for each spring.
	ageBands = 25
)

var night = render.Hex(0x05060f)

// present builds the presentation.
func present(app *engine.App) {
	app.View().Spawn(render.Camera{Extent: engine.Vec2{X: worldWidth, Y: worldHeight}, Background: night})
	app.Add(engine.Sample, readKeys)
	app.Add(engine.Draw, drawMotes)
	app.Add(engine.Draw, drawPanel)
	app.Add(engine.Draw, showTitle)
}

func readKeys(s *engine.System) func() {
	keys := &engine.ReadResource[Settings](s).Keys
	state := engine.ReadResource[input.State](s)
	fullscreen := engine.NewWriter[render.ToggleFullscreen](s)
	return func() {
		if slices.ContainsFunc(keys.Switch, state.Pressed) {
			s.Command(0, SwitchStorage{}) // from player 0, the only one
		}
		if slices.ContainsFunc(keys.Fullscreen, state.Pressed) {
			fullscreen.Send(render.ToggleFullscreen{})
		}
		if slices.ContainsFunc(keys.Quit, state.Pressed) {
			s.Quit()
		}
	}
}

func showTitle(s *engine.System) func() {
	screen := engine.Resource[render.Screen](s)
	storage := engine.StateOf[Storage](s.Sim())
	return func() {
		screen.Title = title + " - archetype"
		if storage.Current() == Sparse {
			screen.Title = title + " - sparse"
		}
	}
}

// drawMotes draws the swarm. It groups whole runs by colour, so its only work for each mote is to compare its brood and
// copy its position.
func drawMotes(s *engine.System) func() {
	canvas := render.NewCanvas(s)
	swarm := newSwarmReader(s.Sim(), s)
	var runs [ageBands][springs][][]Place // this frame's runs, by age band and spring
	for band := range runs {
		for spring := range runs[band] {
			// A mote lives for lifetime ticks, so a band holds lifetime/ageBands broods of each spring. Reserve room for
			// four runs to a brood, since a brood is split into several runs where it crosses the end of a chunk.
			runs[band][spring] = make([][]Place, 0, 4*lifetime/ageBands)
		}
	}
	return func() {
		now := timeOf(s.Ticks()) // the swarm's own time, in ticks
		swarm.eachRun(func(b Brood, places []Place) {
			alike := &runs[min(b.age(now)*ageBands/lifetime, ageBands-1)][b.spring()]
			*alike = append(*alike, places)
		})

		pen := canvas.World(moteLayer)
		size, opacity := dotFor(swarm.count(), canvas.Size())
		for band := ageBands - 1; band >= 0; band-- { // oldest first, so that the young are on top
			for spring, alike := range runs[band] {
				color := colorOf(spring, (float32(band)+0.5)/ageBands).Alpha(opacity)
				for _, places := range alike {
					render.Dots(pen, places, size, color)
				}
				runs[band][spring] = alike[:0]
			}
		}
	}
}

// dotFor returns the size and opacity of a mote. It spreads about the same amount of ink over any number of
// motes, in a window of any size.
func dotFor(motes int, screen engine.Vec2) (size, opacity float32) {
	const ink = 440_000                                                    // the area to cover, in square world units
	point := 1 / max(min(screen.X/worldWidth, screen.Y/worldHeight), 0.01) // one point of the screen, in world units
	area := ink / float32(max(motes, 1))
	size = max(min(float32(math.Sqrt(float64(area))), 4), point)
	return size, min(max(area/(size*size), 0.06), 0.62) // fainter dots would be lost to rounding, and solid ones look coarse
}

// colorOf returns the colour of a spring's motes, at a fraction of their life.
func colorOf(spring int, life float32) render.Color {
	// Each spring has a colour for its young motes and one for its old. A mote starts pale, passes through both, and
	// fades out.
	inks := [springs][2]uint32{
		{0xffc247, 0xff3d6e}, {0x4de8ff, 0x3d5cff}, {0xff6fb5, 0x8a3dff}, {0x6dffc4, 0x119cd9},
		{0xff9447, 0xd92b8f}, {0x7db8ff, 0x7a45ff}, {0xffe27a, 0xff6a2b}, {0x3df2e0, 0x2b6bff},
	}
	fresh := render.Hex(inks[spring][0])
	old := render.Hex(inks[spring][1])
	return render.Hex(0xffffff).Lerp(fresh, 0.3+6*life).Lerp(old, 1.7*life-0.25).Alpha(3 * (1 - life))
}
