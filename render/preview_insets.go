//go:build !js

package render

import (
	"slices"

	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file chooses the layers of the inspector's scene. An inset is a view that adds to a main one, such as a minimap. The
// marks that only an inset shows are sized for it, and would hide the world.

// leaveOutInsets narrows a view to the layers of the game's main views, if the game also has an inset.
func leaveOutInsets(view *batch.View, game []batch.View) {
	var main []*batch.View
	for i := range game {
		v := &game[i]
		if !slices.ContainsFunc(game, func(other batch.View) bool { return isInset(v, &other) }) {
			main = append(main, v)
		}
	}
	if len(main) == len(game) || len(main) == 0 { // views with no area all lie within each other
		return
	}

	from, to := main[0].From, main[0].To
	gap := main[0].Gap
	for _, v := range main[1:] {
		from = min(from, v.From)
		to = max(to, v.To)
		gap = batch.Gap{From: max(gap.From, v.Gap.From), End: min(gap.End, v.Gap.End)}
	}
	if from <= to {
		view.From = from
		view.To = to
		view.Gap = gap
	}
}

// isInset reports whether v lies within another view, or draws into a Target a smaller picture of what that has on the
// screen. A Target that shares no layer with the screen may hold the game's whole world, so it is no inset.
func isInset(v, other *batch.View) bool {
	if v.Surface == other.Surface {
		return v.Clip != other.Clip && v.Clip.In(other.Clip)
	}
	return other.Surface.Target == nil && v.Scale < other.Scale && shareALayer(v, other)
}

// shareALayer tests the layers at which a view's runs of layers begin, since the lowest shared layer is one of those.
func shareALayer(a, b *batch.View) bool {
	starts := []int32{a.From, a.Gap.End, b.From, b.Gap.End}
	return slices.ContainsFunc(starts, func(layer int32) bool { return a.Sees(layer) && b.Sees(layer) })
}
