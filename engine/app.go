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

// An app has two worlds. The simulation (sim) holds the game's state, advances in fixed ticks, and can be hashed,
// saved and rewound. The presentation (view) holds cameras, menus and effects, and only reads the simulation. A step
// is the simulated part of a tick. Drivers are functions that wrap the step, and may replace its input.
//
// A switch is an on/off value that is stored in a world, such as whether a system runs. A state is a value such as the
// game's current screen; see [AddState]. A seat is one player's place in the simulation. A pose is an entity's position
// and angle. A dry run is a trial of the simulation that is undone afterwards; see [App.DryRun].

const (
	defaultTickRate = 60
	maxTickRate     = 1000
)

// Options configure an [App]. The zero value is valid.
type Options struct {
	// Seed decides every system's random numbers.
	Seed uint64

	// Workers limits the number of goroutines that run systems, or a parallel loop, at the same time. Zero means one
	// for each processor. It never changes the result.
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
	clock       *clock           // stored in sim, so a restore rewinds it
	alive       switchState      // off once a simulation system has quit
	rate        int              // ticks in a second
	schedule    schedule         // the systems
	seats       seats            // each player's input
	attachments []attachment     // simulated state outside the world; see Attach
	build       *build           // what a snapshot must match to be restored here; nil until one needs it
	movedBy     []archetype.Term // query terms that exclude the entities that the engine must not move
	poses       poseRecorder     // the poses before the latest tick; nil until something interpolates from them
	syncTest    *Snapshot        // what the sync test rolls back to; nil without one

	states   map[reflect.Type]any    // a *stateMachine of each type
	commands map[string]reflect.Type // the command types that systems read, by name
	services map[reflect.Type]any    // see Service
	renames  []rename                // the calls of Renamed, in order

	// What surrounds a step; see step.go.
	drivers       driverChain
	tickObservers driverChain        // drivers that only watch, and run inside all the others
	mode          stepMode           // the mode of the running step or dry run, or else of the latest tick
	timeline      *Timeline          // nil except in network play
	taps          eventTaps          // tools that are shown every event of the simulation
	afterwards    []func(*App) error // to call when the running phase of the presentation ends
	viewer        viewerHooks        // nil without one; see AddViewer
	restored      func(Restored)     // tells the presentation that the simulation has jumped to another state

	workers   int
	threshold time.Duration // systems run in parallel only if that should gain at least this much time; only tests change it
	wave      wave          // runs a set of systems in parallel; kept here so that doing so allocates nothing
	checked   bool          // each system's use of the worlds is verified; see SetChecked
	tallies   bool          // see MeasureLoops
	warnings  []string      // what the next call of Warnings returns

	running          bool     // systems, or their set-up functions, are running
	group            *group   // the systems of the running phase or change of state
	collecting       bool     // requests to turn a switch or change a state are queued until the group ends
	observerRequests requests // those made by observers (callbacks on changes to entities) that a system of another group set up
	current          *System  // the system to name if there is a panic; nil while queued changes are applied
	presented        uint64   // how many phases of the presentation have begun
	quit, closed     bool     // the app or a presentation system has called Quit; Close has been called
	pace                      // turns real time into ticks; it has the fields scale and framed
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
		services:  map[reflect.Type]any{},
		pace:      pace{scale: 1},
	}
	a.sim = newWorld(a, a.workers)
	a.view = newWorld(a, a.workers)
	a.alive = a.sim.newSwitch(key.Key{Kind: key.GameSwitch})
	a.drivers.step = a.stepOrAdvance
	a.tickObservers.step = a.stepUnobserved
	a.restored = NewWriter[Restored](a.view).Send
	a.commands[typeName[Seated]()] = reflect.TypeFor[Seated]()
	a.commands[typeName[Unseated]()] = reflect.TypeFor[Unseated]()

	a.initSchedule()
	a.clock = archetype.Variable[clock](a.sim, key.Key{Kind: key.Clock}.String())
	a.clock.seed = o.Seed
	archetype.Of[Name](a.sim) // declares Name, so that it can be saved even if no system uses it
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

// Workers returns the most goroutines that run systems, or a parallel loop, at the same time; see [Options.Workers].
// A game can use the same limit for work of its own.
func (a *App) Workers() int { return a.workers }

// Period returns the length of a tick.
func (a *App) Period() time.Duration { return time.Second / time.Duration(a.rate) }

// Quit asks whoever runs the app to stop.
func (a *App) Quit() { a.quit = a.quit || !a.inViewer() }

// Done reports whether the app or a system has quit. Frames run no more ticks then.
func (a *App) Done() bool { return a.quit || !a.alive.on() }

// Start orders the systems, calls their set-up functions, and runs [Startup]. Tick and Frame call it.
// A later call repeats none of that, except that it runs Startup again if a snapshot from before Startup has been restored.
func (a *App) Start() error {
	if a.closed {
		return errors.New("engine: the app is closed")
	}
	if err := a.prepare(); err != nil || a.clock.started {
		return err
	}
	a.clock.started = true
	err := a.run(Startup)
	// Warn only the first time. Restoring an earlier snapshot can make Startup run again, which must not allocate.
	if !a.schedule.startedBefore {
		a.schedule.startedBefore = true
		a.warnOfUndeclaredComponents()
	}
	return err
}

// startLive calls Start, and then fails if a dry run is in progress (see [App.DryRun]). It is for callers that run
// ticks whose events reach the presentation.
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
// Until the app's first [App.Frame], Tick does not record the positions and rotations that frames interpolate from.
func (a *App) Tick() error {
	return a.tick(a.framed) // framed: Frame has been called before
}

// tick gathers input, and passes it through the drivers to the step.
// The poses to interpolate from are recorded only if a frame may follow.
func (a *App) tick(frameFollows bool) error {
	if err := a.startLive(); err != nil {
		return err
	}
	// Edges (presses and releases) that were made while the time scale was 0 count only for a tick of SingleStep.
	if a.scale > 0 {
		a.seats.dropPausedEdges()
	}
	if err := a.present(Sample); err != nil {
		return err
	}

	a.forgetPoses() // if the drivers do not step, frames must not show the last step's motion again
	a.mode = a.liveMode(frameFollows)
	err := a.drivers.run(a.seats.advance())
	if a.Shared() { // in network play, the tick's events have been held back from the presentation until now
		a.timeline.publish()
	}
	return err
}

// forgetPoses stops frames from interpolating, until a step records poses again.
func (a *App) forgetPoses() {
	if a.poses != nil {
		a.poses.forget()
	}
}

// present runs a phase of the presentation, and then the functions that its systems passed to [System.Afterwards].
func (a *App) present(phase Phase) (err error) {
	a.presented++
	// The phase only reads the simulation, but runs inside its Defer so that a panic leaves no query loop open there.
	a.sim.Defer(func() { err = a.run(phase) })
	if a.viewer != nil {
		err = a.viewer.endPhase(err)
	}
	a.view.hierarchy.propagate() // updates the cached world transforms of parents
	a.view.dropReadEvents()
	return a.runAfterwards(err)
}

var errRunning = errors.New("engine: a system is running; tick, hash, snapshot and restore the app from outside its systems, or through System.Afterwards")

// misuse panics with the engine's usual message for a programmer's mistake.
func misuse(operation string, subject any, reason, remedy string) {
	panic(fmt.Sprintf("engine: %s %v: %s; %s", operation, subject, reason, remedy))
}
