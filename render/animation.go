package render

import (
	"errors"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Animation is the component that chooses the frame of an entity's [Sprite].
//
// In the simulation, each tick advances it, provided that [Animate] has been called. So it pauses, rewinds and
// is saved with the game, and the game's rules may depend on it. In the presentation it follows real time.
type Animation struct {
	First, Frames int     // the first frame and the number of frames; if Frames is 0, the sprite keeps its own frame
	FPS           float32 // frames a second
	Mode          Playback

	// Progress is the number of frames played since the start, or since the animation last repeated.
	Progress float64
}

// Playback says what an [Animation] does after its last frame.
type Playback uint8

// The kinds of playback.
const (
	Loop     Playback = iota // start again
	Once                     // stay on the last frame
	PingPong                 // run back to the first, and start again
)

// frameSlack is added to Progress before it is rounded down, so that rounding errors in the sum of the steps do
// not leave it just short of a whole frame.
const frameSlack = 1e-4

// Frame returns the frame that shows now.
func (a Animation) Frame() int { return a.frame() }

// frame is Frame without the copy of the receiver.
func (a *Animation) frame() int {
	if a.Frames < 2 || !(a.Progress > 0) {
		return a.First
	}

	played := math.MaxInt32
	if a.Progress < math.MaxInt32 {
		played = int(a.Progress + frameSlack)
	}
	if a.Mode == Once {
		return a.First + min(played, a.Frames-1)
	}
	if played >= a.period() {
		played %= a.period()
	}
	if played >= a.Frames { // a PingPong animation is on its way back
		played = a.period() - played
	}
	return a.First + played
}

// Done reports whether an animation that plays [Once] has shown its last frame for its full time.
func (a Animation) Done() bool { return a.Mode == Once && a.Progress+frameSlack >= float64(a.Frames) }

// Play changes a to the animation next. If a already has the same frames, it keeps its progress and takes only
// the speed and the mode. So Play can be called in every tick, and it never restarts an animation that has
// ended; [Animation.PlayFromStart] does.
func (a *Animation) Play(next Animation) {
	if a.First == next.First && a.Frames == next.Frames {
		next.Progress = a.Progress
	}
	*a = next
}

// PlayFromStart changes to next at its first frame, even if a is playing it already or has
// finished it. Call it when something happens, such as an attack, and not in every tick.
func (a *Animation) PlayFromStart(next Animation) {
	*a = next
	a.Progress = 0
}

// period returns the number of frames that are played before the animation repeats.
func (a *Animation) period() int {
	if a.Mode == PingPong {
		return max(2*a.Frames-2, 1)
	}
	return a.Frames
}

// advance moves Progress on, and wraps or stops it at the end of the period.
func (a *Animation) advance(seconds float32) {
	if a.Frames < 1 || !(a.FPS > 0) {
		return
	}
	a.Progress += float64(a.FPS) * float64(seconds) // the product is exact, so a fused multiply-add gives the same result
	end := float64(a.period())
	switch {
	case a.Progress+frameSlack < end: // still playing
	case a.Mode == Once:
		a.Progress = end
	case a.Progress < end+frameSlack: // at the end but for rounding: drop the error, or it would add up
		a.Progress = 0
	default:
		a.Progress = math.Mod(a.Progress, end)
	}
}

// Overlays is the component that draws more sprites on an entity, each over the one before
// and all over its own [Sprite]. Each has its own animation, so several run at once.
type Overlays [4]Overlay

// Overlay is one of an entity's [Overlays]. Its sprite's anchor places it.
type Overlay struct {
	Sprite    Sprite
	Animation Animation
}

// animating is the presentation resource that records whether Animate has been called.
type animating struct{ simulation bool }

// Animate has the simulation advance its animations, in PreUpdate. Call it with the game's
// other rules, for headless runs too; it needs neither [Install] nor any image. Doing so
// again has no effect.
func Animate(app *engine.App) {
	state := engine.Resource[animating](app.View())
	if state.simulation {
		return
	}
	state.simulation = true
	app.Add(engine.PreUpdate, animate, engine.Priority(engine.First))
}

// animate is the system that advances the animations of its own world. It runs in both worlds.
func animate(s *engine.System) func() {
	animations := archetype.NewQuery1[Animation](s)
	overlaid := archetype.NewQuery1[Overlays](s)
	return func() {
		seconds := s.Delta()
		for a := range animations.All() {
			a.advance(seconds)
		}
		for overlays := range overlaid.All() {
			for i := range overlays {
				overlays[i].Animation.advance(seconds)
			}
		}
	}
}

// checkAnimated is the system that fails if the simulation has animations but Animate was not called, since
// they would stand still with no explanation.
func checkAnimated(s *engine.System) func() {
	state := engine.ReadResource[animating](s)
	animations := archetype.NewQuery1[Animation](s.Sim())
	overlaid := archetype.NewQuery1[Overlays](s.Sim())
	return func() {
		if state.simulation {
			return
		}
		stuck := animations.Count() > 0
		for overlays := range overlaid.All() {
			for i := range overlays {
				stuck = stuck || overlays[i].Animation.Frames > 0
			}
		}
		if stuck {
			s.Fail(errors.New("render: nothing advances the simulation's animations; call render.Animate where its systems are added"))
		}
	}
}
