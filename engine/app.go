package engine

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/archetype/crew"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

const (
	defaultTickRate = 60
	maxTickRate     = 1000
)

// Options configure an [App]. The zero value is valid.
type Options struct {
	// Seed decides every system's random numbers.
	Seed uint64

	// Workers limits the goroutines that share systems, or a parallel loop. Zero means
	// one for each processor. It never changes the result.
	Workers int

	// TickRate is the number of ticks in a second, up to 1,000. Zero means 60.
	TickRate int

	// SyncTest runs every tick, rolls it back and runs it again. The tick fails,
	// naming what differs, if the two runs do not end in the same state.
	SyncTest bool
}

// App is one running game. Make it with [New], and use it from one goroutine.
// Any number of apps can run at once.
type App struct {
	sim, view   *World
	clock       *clock
	alive       switchState // off once a simulation system has quit
	rate        int         // ticks in a second
	schedule    schedule
	seats       seats
	attachments []attachment     // simulated state outside the world; see Attach
	build       *build           // nil until a snapshot needs it
	movedBy     []archetype.Term // filters out what the engine must not move; see MovedBy
	poses       *poseHistory     // nil until something interpolates
	syncTest    *Snapshot        // what the sync test rolls back to; nil without one

	states   map[reflect.Type]any    // a *stateMachine of each type
	commands map[string]reflect.Type // those that systems read, by name
	renames  []rename

	// What surrounds a step; see step.go.
	drivers       driverChain
	tickObservers driverChain
	mode          stepMode  // of the running step or dry run, or else of the latest tick
	timeline      *Timeline // nil unless the app is shared
	taps          eventTaps
	afterwards    []func(*App) error // to call when the running phase of the presentation ends
	restored      Writer[Restored]

	workers   int
	threshold time.Duration // crew.WorthSharing, but for tests
	wave      wave
	checked   bool
	warnings  []string

	running          bool
	group            *group
	collecting       bool     // requests wait for the end of the group
	observerRequests requests // from the observers of other groups' systems
	current          *System  // nil while queued changes are applied
	presented        uint64   // counts the presentation's phases
	quit, closed     bool
	pace
}

// clock is the engine's own part of the simulated state. Its fields are stored in saves by name.
type clock struct {
	tick, seed uint64
	started    bool // Startup has run
}

// New returns an app whose only system is the engine's movement; see [Velocity].
func New(o Options) *App {
	if o.TickRate < 0 || o.TickRate > maxTickRate {
		misuse("New with TickRate", o.TickRate, "it is out of range", fmt.Sprintf("use 1 to %d", maxTickRate))
	}
	if o.Workers < 0 {
		misuse("New with Workers", o.Workers, "it is negative", "use 0 for one worker a processor")
	}

	a := &App{
		rate:      cmp.Or(o.TickRate, defaultTickRate),
		workers:   cmp.Or(o.Workers, runtime.GOMAXPROCS(0)),
		threshold: crew.WorthSharing,
		states:    map[reflect.Type]any{},
		commands:  map[string]reflect.Type{},
		pace:      pace{scale: 1},
	}
	a.sim = newWorld(a, a.workers)
	a.view = newWorld(a, a.workers)
	a.alive = a.sim.newSwitch(key.Key{Kind: key.GameSwitch})
	a.drivers.step = a.stepOrAdvance
	a.tickObservers.step = a.stepUnobserved
	a.restored = NewWriter[Restored](a.view)
	a.commands[typeName[Seated]()] = reflect.TypeFor[Seated]()
	a.commands[typeName[Unseated]()] = reflect.TypeFor[Unseated]()

	a.initSchedule()
	a.clock = archetype.Variable[clock](a.sim, key.Key{Kind: key.Clock}.String())
	a.clock.seed = o.Seed
	archetype.Of[Name](a.sim) // so that it can be saved, though no system of the simulation reads it
	if o.SyncTest {
		a.syncTest = new(Snapshot)
	}
	a.Add(PreUpdate, move, Priority(First))
	return a
}

// Sim returns the simulation. Systems use their own handles instead.
func (a *App) Sim() *World { return a.sim }

// View returns the presentation.
func (a *App) View() *World { return a.view }

// Ticks returns the number of the latest tick, counting from 1. Only a restore turns it back.
func (a *App) Ticks() uint64 { return a.clock.tick }

// Seed returns the simulation's seed.
func (a *App) Seed() uint64 { return a.clock.seed }

// Workers returns the most goroutines that the app runs at once. A game can use the same limit for work of its own.
func (a *App) Workers() int { return a.workers }

// Period returns the length of a tick.
func (a *App) Period() time.Duration { return time.Second / time.Duration(a.rate) }

// Quit asks whoever runs the app to stop.
func (a *App) Quit() { a.quit = true }

// Done reports whether the app or a system has quit. Frames run no more ticks then.
func (a *App) Done() bool { return a.quit || !a.alive.on() }

// Start orders the systems, calls their set-up functions, and runs [Startup].
// It does each once. Tick and Frame call it.
func (a *App) Start() error {
	if a.closed {
		return errors.New("engine: the app is closed")
	}
	if err := a.prepare(); err != nil || a.clock.started {
		return err
	}
	a.clock.started = true
	err := a.run(Startup)
	if !a.schedule.startedBefore { // a restore can bring Startup back, and then nothing may allocate
		a.schedule.startedBefore = true
		a.warnOfUndeclaredComponents()
	}
	return err
}

// startLive is Start for callers that run ticks which the presentation hears of. It fails in a dry run.
func (a *App) startLive() error {
	if err := a.Start(); err != nil {
		return err
	}
	if a.mode.silent {
		return errDryRun
	}
	return nil
}

// Tick runs [Sample] and one fixed step. If a system panics or fails, the error
// names it; the rest of that tick is skipped, and the worlds are left valid.
//
// Until the app's first [App.Frame], Tick keeps no poses to interpolate from.
func (a *App) Tick() error { return a.tick(a.framed) }

// tick gathers input, and passes it through the drivers to the step.
// The poses to interpolate from are recorded only if a frame may follow.
func (a *App) tick(frameFollows bool) error {
	if err := a.startLive(); err != nil {
		return err
	}
	if a.scale > 0 { // time runs again, so this tick is no single step
		a.seats.dropPausedEdges()
	}
	if err := a.present(Sample); err != nil {
		return err
	}

	a.forgetPoses() // if the drivers do not step, frames must not show the last step's motion again
	a.mode = a.liveMode(frameFollows)
	err := a.drivers.run(a.seats.advance())
	if a.Shared() {
		a.timeline.publish()
	}
	return err
}

// forgetPoses stops frames from interpolating, until a step records poses again.
func (a *App) forgetPoses() {
	if a.poses != nil {
		a.poses.serial++
	}
}

// present runs a phase of the presentation, and then the calls that it has left with [System.Afterwards].
func (a *App) present(phase Phase) (err error) {
	a.presented++
	// Deferring the simulation too means that a panic leaves none of its loops open.
	a.sim.Defer(func() { err = a.run(phase) })
	a.view.hierarchy.propagate()
	a.view.dropReadEvents()
	return a.runAfterwards(err)
}

var errRunning = errors.New("engine: a system is running; tick, hash, snapshot and restore the app from outside its systems, or through System.Afterwards")

// misuse panics with the engine's usual message for a programmer's mistake.
func misuse(operation string, subject any, reason, remedy string) {
	panic(fmt.Sprintf("engine: %s %v: %s; %s", operation, subject, reason, remedy))
}
