package batch

import "image"

// This file turns sorted items into draw calls. A record describes one quad, a Ref refers to a record, and an
// item is a Ref with sort keys. To emit items is to append their Refs to List.Order and their draw calls to
// List.Runs. A view is what one camera sees, and the overlay is the debug drawing on top of all views. An item
// is special if it is text or instances, or has its own clipping or shader.

// Run is one draw call.
type Run struct {
	Projection *Projection
	Clip       image.Rectangle
	Shader     *Shader  // nil for none
	Kinds      Ref      // IsSprite, IsShape or both, and IsStyled if some record has a style
	Blend      Blend    // never Add, which is part of a record's style
	Features   Features // set by [List.Survey]

	First, Count int // a range of Order, or of Points if the run is instanced

	Instanced bool    // the run draws one record at many points
	Record    Ref     // that record
	DotSize   float32 // if not 0, that record is a plain square with this side

	Particles *ParticleKind // if set, the instances are particles, and First and Count are rows of List.Particles
}

// emitBackdrop adds a run for a view's backdrop, the shape that paints its camera's background, if it has one.
func (l *List) emitBackdrop(v *View) {
	if v.Backdrop != 0 {
		l.Order = append(l.Order, v.Backdrop)
		l.addRun(Run{Projection: &v.Surface.Screen, Clip: v.Clip, Kinds: IsShape}, 1)
	}
}

// emitOverlay adds runs for the overlay's calls as v shows them, in those parts of area that no later view
// hides.
func (l *List) emitOverlay(v *View, area image.Rectangle, later []View) {
	if area.Empty() || len(l.overlay) == 0 {
		return
	}
	for i := range later {
		hole := later[i].Clip.Intersect(area)
		if later[i].Opaque && !hole.Empty() {
			for _, part := range Around(hole, area) {
				l.emitOverlay(v, part, later[i+1:])
			}
			return
		}
	}
	l.emit(v, l.itemRefs(l.overlay), area)
}

// emit adds the Refs of sorted items to Order and Runs, as a view shows them within an area.
func (l *List) emit(v *View, refs []Ref, area image.Rectangle) {
	for len(refs) > 0 {
		ref := refs[0]
		run := Run{Projection: &v.Projection}
		if ref&onScreen != 0 {
			run.Projection = &v.Surface.Screen
		}
		run.Clip = run.Projection.Clip.Intersect(area)
		n := 1
		if ref&isSpecial != 0 {
			l.emitSpecial(&l.specials[ref&indexMask], run, v.Surface)
		} else {
			run.Blend = ref.blend()
			n, run.Kinds = countPlain(refs)
			l.Order = append(grow(l.Order, n), refs[:n]...)
			l.addRun(run, n)
		}
		refs = refs[n:]
	}
}

// countPlain returns how many of refs can share a draw call with the first, and their kinds. It stops at one that is
// special, or that differs from the first in its coordinates (world or screen) or its blend mode.
func countPlain(refs []Ref) (n int, kinds Ref) {
	const splits = onScreen | blendMask | isSpecial
	first := refs[0]
	for ; n+8 <= len(refs); n += 8 {
		r := (*[8]Ref)(refs[n:])
		some := r[0] | r[1] | r[2] | r[3] | r[4] | r[5] | r[6] | r[7]
		every := r[0] & r[1] & r[2] & r[3] & r[4] & r[5] & r[6] & r[7]
		if ((some^first)|(every^first))&splits != 0 {
			break
		}
		kinds |= some
	}
	for ; n < len(refs) && (refs[n]^first)&splits == 0; n++ {
		kinds |= refs[n]
	}
	return n, kinds & kindMask
}

// emitSpecial adds a run for a special item. run has the projection and the clipping of the view.
// s.text is an index plus 1, with 0 for none, and s.count is the number of instances.
func (l *List) emitSpecial(s *special, run Run, surface *Surface) {
	if s.Clipped {
		run.Clip = run.Clip.Intersect(surface.PixelsOf(s.ClipMin.X, s.ClipMin.Y, s.ClipMax.X, s.ClipMax.Y))
	}
	run.Shader = l.Shader(s.Shader)
	flags := s.Flags()
	run.Kinds = (s.record | flags) & kindMask
	run.Blend = flags.blend()
	switch {
	case run.Clip.Empty():
	case s.series != 0:
		l.emitSeries(s, run)
	case s.text != 0:
		first := len(l.Order)
		l.layOut(&l.texts[s.text-1], &run, s.Style)
		l.addRun(run, len(l.Order)-first)
	case s.count != 0:
		run.Instanced = true
		run.Record = l.Styled(s.record, s.Style)
		run.DotSize = s.dotSize
		run.First = s.first
		run.Count = s.count
		if s.particles != 0 {
			run.Particles = &l.Particles.kinds[s.particles-1]
		}
		l.Runs = append(l.Runs, run)
	default:
		l.Order = append(l.Order, l.Styled(s.record, s.Style))
		l.addRun(run, 1)
	}
}

// addRun adds a run for the last n entries of Order. It lengthens the previous run instead, if that is drawn
// the same way.
func (l *List) addRun(run Run, n int) {
	if n == 0 {
		return
	}
	if len(l.Runs) > l.passedRuns { // a run never spans two passes
		last := &l.Runs[len(l.Runs)-1]
		sameShader := last.Shader == run.Shader || last.Shader != nil && run.Shader != nil && *last.Shader == *run.Shader
		if !last.Instanced && last.Projection == run.Projection && last.Clip == run.Clip && last.Blend == run.Blend && sameShader {
			last.Count += n
			last.Kinds |= run.Kinds
			return
		}
	}
	run.First = len(l.Order) - n
	run.Count = n
	l.Runs = append(l.Runs, run)
}
