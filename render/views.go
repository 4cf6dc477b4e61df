package render

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file turns each camera into a view of the draw list. A view is drawn into a surface, which is the frame's
// picture or the image of a Target.

// addViews is the system that adds a view for each camera, from back to front.
func addViews(s *engine.System) func() {
	list := engine.Resource[batch.List](s)
	screen := engine.Resource[Screen](s)
	assets := assetCacheOf(s)
	cameras := newCameraQuery(s)
	rigs := cameras.rigs
	var grids []pixelGrid // this frame's, while rigs.grids still has the last frame's
	return func() {
		if err := screen.applyResolution(list); err != nil {
			s.Fail(err)
		}
		screen.placePicture(list) // sets the rendered image's size, and its place in the window

		all := cameras.inOrder()
		main := mainCamera(all)
		for i := range all {
			camera := &all[i]
			shot := rigs.shot(camera, screen)
			if camera == main {
				screen.camera = shot.steady
			}
			if shot.snaps {
				grids = append(grids, shot.grid)
			}

			surface := &list.Surface
			if camera.target != nil {
				target, err := assets.target(camera.target)
				if err != nil {
					s.Fail(err)
					continue
				}
				surface = &target.Surface
			}
			addView(list, camera.owner, &shot, camera.gap, surface)
		}
		rigs.grids, grids = grids, rigs.grids[:0]
		rigs.subjects = rigs.subjects[:0]
	}
}

// addView adds a camera's view to list, in front of the earlier views.
func addView(list *batch.List, owner archetype.Entity, shot *shot, gap batch.Gap, surface *batch.Surface) {
	camera := &shot.shown
	size := shot.size
	first := !list.DrawsInto(surface)

	matrix := surface.Screen.Matrix.Mul3(camera.matrix(size))
	if shot.snaps && camera.Angle == shot.steady.Angle { // a view that a shake has turned is off the grid
		matrix.Set(0, 2, float32(shot.origin[0]))
		matrix.Set(1, 2, float32(shot.origin[1]))
	}
	area := camera.Area(size)
	from, to := camera.Layers.bounds()
	view := list.AddView(batch.Projection{
		Matrix: matrix,
		Scale:  surface.Screen.Scale * camera.zoom(size),
		Clip:   surface.PixelsOf(area.Min.X, area.Min.Y, area.Max.X, area.Max.Y),
	}, from, to)
	view.Gap = gap
	view.Camera = owner
	view.Surface = surface
	view.Center = camera.Center
	view.HalfExtent = camera.halfExtent(size, edgePoints)

	switch {
	case first: // the first camera's background clears the whole surface
		surface.Background = batch.RGBA(camera.Background)
	case camera.Background.A != 0:
		addBackdrop(list, view, camera.Background, size)
	}
}

// addBackdrop paints a later camera's background, as a box under its view. The box is centred on the screen's
// origin, and reaches past the screen, so that only the clipping gives it an edge.
func addBackdrop(list *batch.List, view *batch.View, color Color, size engine.Vec2) {
	var backdrop *batch.Shape
	backdrop, view.Backdrop = list.Shape()
	view.Opaque = color.A == 255
	backdrop.Kind = batch.Box
	backdrop.Opacity = 255
	backdrop.Fill = batch.RGBA(color)
	backdrop.Geometry[0] = size.X + 2 // the half width
	backdrop.Geometry[1] = size.Y + 2
}
