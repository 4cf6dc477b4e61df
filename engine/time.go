package engine

import (
	"math"
	"time"
)

const (
	// A frame catches up by at most the longer of these two, and forgets the rest of its time.
	// A machine that is too slow then gets a slower game, and not a frozen one.
	maxCatchUpTicks = 8
	maxCatchUpTime  = 100 * time.Millisecond

	maxTimeScale = 100
)

// pace turns real time into ticks. It is not simulated state: it decides when ticks run,
// and never what they do. [App] embeds it.
type pace struct {
	scale     float64       // seconds of game time in a real second; see SetTimeScale
	drift     float64       // what [Timeline.SetDrift] adds to scale
	steps     int           // how many ticks SingleStep has asked for
	owed      time.Duration // game time that no tick has covered yet
	unsampled time.Duration // real time since Sample last ran

	framed     bool    // Frame has been called, so a frame may follow a call of Tick too
	frameDelta float32 // the latest frame's length, in seconds
	alpha      float32 // how far frames interpolate into the latest tick: owed as a fraction of a tick, or 1 while stopped
}

// SetTimeScale sets how much game time passes in a second of frames, from 0 to 100. Ticks keep
// their length. While they are rare or stopped, [Sample] keeps its usual pace, so menus work.
// It does nothing in network play, and nor does SingleStep.
//
// A press and release made at a scale of 0 are dropped when time runs again, unless a tick of SingleStep has used
// them. Commands wait for the next tick, and so does any change in what is held.
func (a *App) SetTimeScale(scale float64) {
	if math.IsNaN(scale) || scale < 0 || scale > maxTimeScale {
		misuse("SetTimeScale", scale, "it is out of range", "use 0 to 100")
	}
	if !a.Shared() && !a.inViewer() { // Shared means network play
		a.scale = scale
	}
}

// TimeScale returns what SetTimeScale set, which at first is 1.
func (a *App) TimeScale() float64 { return a.scale }

// SingleStep makes the next frame run one more tick. It is for a time scale of 0.
func (a *App) SingleStep() {
	if !a.Shared() && !a.inViewer() {
		a.steps++
	}
}

// SetTimeScale is [App.SetTimeScale], for a presentation system.
func (s *System) SetTimeScale(scale float64) {
	s.checkPresenting("SetTimeScale")
	s.app.SetTimeScale(scale)
}

// SingleStep is [App.SingleStep], for a presentation system.
func (s *System) SingleStep() {
	s.checkPresenting("SingleStep")
	s.app.SingleStep()
}

// Frame runs the ticks that are due after elapsed more real time, and then [Draw].
func (a *App) Frame(elapsed time.Duration) error {
	if err := a.startLive(); err != nil { // Start, but it also fails inside DryRun
		return err
	}

	period := a.Period()
	elapsed = min(max(elapsed, 0), max(maxCatchUpTicks*period, maxCatchUpTime))
	a.framed = true
	a.frameDelta = float32(elapsed.Seconds())
	a.owed += time.Duration(float64(elapsed)*(a.scale+a.drift)) + time.Duration(a.steps)*period
	a.steps = 0
	a.unsampled += elapsed

	for a.owed >= period && !a.Done() {
		a.owed -= period
		a.unsampled = 0
		lastOfFrame := a.owed < period
		if err := a.tick(lastOfFrame); err != nil {
			return err
		}
	}

	// While ticks are rare or stopped, Sample runs without them, so that menus work.
	if a.scale < 1 && a.unsampled >= period && !a.Done() {
		a.unsampled %= period
		if err := a.present(Sample); err != nil {
			return err
		}
	}

	a.owed = min(a.owed, period) // more is left only after a quit
	a.alpha = float32(a.owed) / float32(period)
	if a.scale == 0 {
		a.alpha = 1 // a stopped game shows its latest tick
	}
	err := a.present(Draw)
	// While time is stopped, keep presses and releases for a single step only. The scale is checked after Draw, so
	// that a press that has just started time again still reaches the next tick.
	if a.scale == 0 {
		a.seats.setEdgesAside()
	}
	return err
}
