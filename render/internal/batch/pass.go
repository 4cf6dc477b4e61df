package batch

import (
	"image"
	"slices"
)

// This file arranges a frame into passes. The views of targets come first, so that the picture shows what they hold
// in this frame. Each view is drawn up to its highest lit layer, lit, drawn to its end, and post-processed.

// PassKind says what a [Pass] does.
type PassKind uint8

// The kinds of pass.
const (
	ClearPass   PassKind = iota // fills the surface with its background
	QuadPass                    // draws Runs
	LightPass                   // multiplies View's area by its light
	EffectPass                  // applies Effect to Area
	PublishPass                 // lets sprites and shaders see what has been drawn into the surface's target
)

// Pass is one step of drawing a frame.
type Pass struct {
	Kind    PassKind
	Surface *Surface
	Runs    []Run
	View    *View
	Effect  *Effect
	Area    image.Rectangle
}

// processed reports whether the view is lit or post-processed.
func (v *View) processed() bool { return v.Lighting.On || len(v.Effects) > 0 }

// firstInPicture returns the index of the first view that is drawn into the picture.
func (l *List) firstInPicture() int {
	first := 0
	for first < len(l.Views) && l.Views[first].Surface.Target != nil {
		first++
	}
	return first
}

// setCallsAside collects the calls that belong among no view's items.
func (l *List) setCallsAside() {
	l.overlay = l.overlay[:0]
	l.front = l.front[:0]
	processed := len(l.Views) > 0 && l.Views[len(l.Views)-1].processed()
	for _, call := range l.calls {
		switch layer := layerOf(call.Keys[GroupKey]); {
		case layer == Overlay:
			l.overlay = append(l.overlay, call)
		case processed && layer >= 0 && call.Ref&onScreen != 0:
			l.front = append(l.front, call)
		}
	}
	slices.SortStableFunc(l.front, func(a, b Item) int { return int(a.Keys[GroupKey]) - int(b.Keys[GroupKey]) })
}

// showsCall reports whether a call belongs among a view's items. A screen call is drawn once: with the picture's
// first view if its layer is negative, and else with the last.
func (l *List) showsCall(view int, call Item) bool {
	v := &l.Views[view]
	layer := layerOf(call.Keys[GroupKey])
	switch {
	case call.Ref&onScreen == 0:
		return v.Sees(layer)
	case layer < 0:
		return view == l.firstInPicture()
	default:
		return layer != Overlay && view == len(l.Views)-1 && !v.processed()
	}
}

// emitPasses fills Order, Runs and Passes from the sorted views.
func (l *List) emitPasses() {
	l.Order = l.Order[:0]
	l.Runs = l.Runs[:0]
	l.Passes = l.Passes[:0]
	l.passedRuns = 0

	first := l.firstInPicture()
	for i := range l.Views[:first] {
		l.emitTargetView(i)
	}

	views := l.Views[first:]
	picture := &l.Surface
	l.addPass(Pass{Kind: ClearPass, Surface: picture})
	for i := range views {
		l.emitView(&views[i])
	}
	if len(l.front) > 0 {
		l.emit(&views[len(views)-1], l.itemRefs(l.front), picture.Screen.Clip)
	}
	l.emitEffects(picture, l.Effects, picture.Screen.Clip)
	for i := range views {
		l.emitOverlay(&views[i], views[i].Clip, views[i+1:])
	}
	l.endRuns(picture)
}

// emitTargetView adds the passes of a view that is drawn into a target. Several views may share the target. The first
// clears it and the last publishes it, so nothing sees a part of the picture.
func (l *List) emitTargetView(view int) {
	v := &l.Views[view]
	if !drawsInto(l.Views[:view], v.Surface) {
		l.addPass(Pass{Kind: ClearPass, Surface: v.Surface})
	}
	l.emitView(v)
	l.endRuns(v.Surface)
	if !drawsInto(l.Views[view+1:], v.Surface) {
		l.addPass(Pass{Kind: PublishPass, Surface: v.Surface})
	}
}

// DrawsInto reports whether one of the views that have been added so far is drawn into a surface.
func (l *List) DrawsInto(surface *Surface) bool { return drawsInto(l.Views, surface) }

// drawsInto reports whether one of the views is drawn into a surface.
func drawsInto(views []View, surface *Surface) bool {
	for i := range views {
		if views[i].Surface == surface {
			return true
		}
	}
	return false
}

// emitView adds a view's runs, its lighting and its effects.
func (l *List) emitView(v *View) {
	whole := v.Surface.Screen.Clip
	refs := v.sorted
	l.emitBackdrop(v)
	if v.Lighting.On && !v.Clip.Empty() {
		l.emit(v, refs[:v.lit], whole)
		l.addPass(Pass{Kind: LightPass, Surface: v.Surface, View: v, Area: v.Clip})
		refs = refs[v.lit:]
	}
	l.emit(v, refs, whole)
	l.emitEffects(v.Surface, v.Effects, v.Clip)
}

func (l *List) emitEffects(surface *Surface, effects []Effect, area image.Rectangle) {
	if area.Empty() {
		return
	}
	for i := range effects {
		l.addPass(Pass{Kind: EffectPass, Surface: surface, Effect: &effects[i], Area: area})
	}
}

// addPass adds a pass, after one for the runs that are waiting.
func (l *List) addPass(pass Pass) {
	l.endRuns(pass.Surface)
	l.Passes = append(l.Passes, pass)
}

// endRuns adds a pass for the runs that have none yet. Those runs no longer change, so the pass may refer to them
// even if Runs is moved as it grows.
func (l *List) endRuns(surface *Surface) {
	if l.passedRuns < len(l.Runs) {
		l.Passes = append(l.Passes, Pass{Kind: QuadPass, Surface: surface, Runs: l.Runs[l.passedRuns:]})
		l.passedRuns = len(l.Runs)
	}
}
