//go:build !js && !noinspector

package inspect

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/history"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/web"
)

// This file opens and closes the inspector, and runs its part of each frame. The page is the inspector's user interface in a
// browser, and a job is one of the page's requests, queued for the app's goroutine. The history keeps snapshots (keyframes),
// inputs and edits, for rewinding. An app is shared while it is in network play.

const defaultHistory = 512 << 20 // in bytes; see Options.History

// Inspector serves one app. Make it with [Open], and use it from the app's goroutine.
type Inspector struct {
	// The server's goroutines use only these five fields and the options.
	process string // tells this inspector from any other that has had its URL
	server  *web.Server
	inbox   chan *job // requests on their way to the app's goroutine
	closed  chan struct{}
	pages   atomic.Int32 // how many pages are open

	options  Options
	app      *engine.App
	world    *archetype.World
	restores engine.Reader[engine.Restored] // tells when a snapshot has been restored

	// These take out the two hooks that Open adds around the app's ticks: drive, which may skip a tick, and observeTick.
	removeDriver, removeObserver func()

	// These accessors come from a read-only stage (a scope for reaching the world outside systems), so
	// reading through them does not change the simulation.
	dynamic    archetype.Dynamic
	names      archetype.ReadHandle[engine.Name]
	rotations  archetype.ReadHandle[engine.Rotation]
	parents    archetype.Relation[engine.ChildOf]
	transforms engine.Transforms

	ids        ids                       // of the components that get special treatment
	components []archetype.ComponentInfo // by id
	shortNames map[string]string         // a cache for short
	values     value.Describer           // turns Go values into the trees that the page shows

	jobs        []*job    // waiting for their turn
	finished    []*job    // done in this frame, and answered at its end
	lastPageAt  time.Time // when a page was last open
	wasShared   bool      // the app was in network play in the last frame
	history     *history.History
	timeControl timeControl // pause, speed and seeking
	systems     systems     // each system's running times
	events      events      // the simulation's latest events
	churn       churn       // how entities move between archetype tables
}

// Open starts the app if need be, and listens. From then on, run the app with [Inspector.Frame].
func Open(app *engine.App, options Options) (*Inspector, error) {
	address, err := web.ParseAddress(options.Addr)
	if err != nil {
		return nil, err
	}
	token, err := web.ParseToken(options.Token)
	if err != nil {
		return nil, err
	}
	if err := app.Start(); err != nil {
		return nil, err
	}
	schedule, err := app.Schedule()
	if err != nil {
		return nil, err
	}
	server, err := web.Listen(address, token)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the inspector: %w", err)
	}

	options.Game = cmp.Or(options.Game, "game")
	reader := archetype.NewReadOnlyStage(app.Sim().World, "the inspector")
	i := &Inspector{
		process: rand.Text(),
		server:  server,
		inbox:   make(chan *job, maxJobs),
		closed:  make(chan struct{}),

		options: options,
		app:     app,
		world:   app.Sim().World,

		dynamic:    archetype.DynamicOf(reader),
		transforms: engine.TransformsOf(reader),
		rotations:  archetype.ReadOf[engine.Rotation](reader),
		names:      archetype.ReadOf[engine.Name](reader),
		parents:    archetype.RelationOf[engine.ChildOf](reader),

		shortNames:  map[string]string{},
		restores:    engine.NewReader[engine.Restored](app.View()),
		history:     history.New(app, cmp.Or(options.History, defaultHistory)),
		timeControl: timeControl{speed: 1, paused: options.Paused && !app.Shared()},
		systems:     newSystems(app, schedule),
	}
	i.ids = ids{
		name:     idOf[engine.Name](i.dynamic),
		childOf:  idOf[engine.ChildOf](i.dynamic),
		position: idOf[engine.Position](i.dynamic),
	}
	i.openFields()
	i.removeDriver = app.AddDriver(i.drive)
	i.removeObserver = app.AddInputObserver(i.observeTick, i.readsState)

	if !address.Loopback() {
		i.log(fmt.Sprintf("warning: other machines can reach the inspector at %v, and its token travels in the clear", address))
	}
	server.Serve(i.ownPagesOnly(i.routes()))
	return i, nil
}

// URL returns the page's address, with the token. go tool pprof takes it too.
func (i *Inspector) URL() string { return i.server.URL }

// Paused reports whether the inspector holds the game still, because of the page, a failure or [Options.Paused].
func (i *Inspector) Paused() bool { return i.timeControl.paused }

// Close stops serving, and leaves the app to run as it would alone.
func (i *Inspector) Close() {
	if !i.isClosed() {
		close(i.closed)
		i.server.Close()
		i.removeDriver()
		i.removeObserver()
		i.events.listen(i.app, false)
		i.history = history.New(i.app, 0) // frees the keyframes, since the caller may keep the inspector for its Frame
	}
}

func (i *Inspector) isClosed() bool {
	select {
	case <-i.closed:
		return true
	default:
		return false
	}
}

func (i *Inspector) log(message string) {
	if i.options.Log != nil {
		i.options.Log(message)
	}
}

// reloadTime is how long a page still counts as open, so that reloading it does not end the run.
const reloadTime = 2 * time.Second

// pageOpen reports whether a page is open, or was a moment ago.
func (i *Inspector) pageOpen() bool {
	return i.pages.Load() > 0 || !i.lastPageAt.IsZero() && time.Since(i.lastPageAt) < reloadTime
}

// heldAtEnd reports whether the inspector holds ticks back because the run is over. It never does in network play.
func (i *Inspector) heldAtEnd() bool { return !i.app.Shared() && i.ended() }

func (i *Inspector) ended() bool { return i.options.Over != nil && i.options.Over() }

// Done reports whether to stop calling Frame: the app has quit, or the run is over and no page is open to examine it.
func (i *Inspector) Done() bool {
	return i.app.Done() || i.ended() && (i.app.Shared() || !i.pageOpen())
}

// Frame answers the page, and then does what [engine.App.Frame] does, at the pace that the page has set.
//
// If the frame fails while a page is open, or after an edit, the game is paused before the failed tick, and the page shows
// the error. Otherwise, and always in network play or a replay, Frame returns the error.
func (i *Inspector) Frame(elapsed time.Duration) error {
	if i.isClosed() {
		return i.app.Frame(elapsed)
	}
	i.noteSharing()
	i.noteRestores()
	open := i.pages.Load() > 0
	if open {
		i.lastPageAt = time.Now()
	}
	i.events.listen(i.app, open)

	defer i.releaseReplies()
	i.runJobs()
	i.continueSeek()
	i.diagnose()
	return i.pauseOnFailure(i.advance(elapsed))
}

// observeTick wraps step, which runs one tick of the simulation, to keep the history and the statistics.
func (i *Inspector) observeTick(inputs []engine.Input, step func([]engine.Input) error) (err error) {
	i.noteRestores()
	if !i.app.Shared() {
		i.events.begin(i.app.Ticks() + 1)
	}
	sampled := i.churn.before(i.dynamic, i.world.Len())
	if i.editable() == nil {
		err = i.history.Step(inputs, step)
	} else {
		err = step(inputs)
	}
	i.timeControl.stepFailed = err != nil
	if err != nil {
		return err
	}
	if sampled {
		i.churn.after(i.dynamic)
	}
	i.timeControl.ticked = true
	i.timeControl.tick = i.app.Ticks()
	i.systems.record(i.app)
	return nil
}

// readsState reports whether observeTick will look at the simulation in the next tick.
func (i *Inspector) readsState([]engine.Input) bool { return i.editable() == nil || i.churn.due() }

// noteRestores starts the history again if something other than the inspector has changed the simulation, as a quick load does.
func (i *Inspector) noteRestores() {
	if i.acceptState() && i.editable() == nil {
		i.history.Reset()
		i.timeControl.seeking = false
		i.noteChange()
	}
}

// acceptState records the present tick and consumes the pending Restored events, so that noteRestores ignores the
// inspector's own changes. It reports whether the simulation had jumped: been restored, or reached an unexpected tick.
func (i *Inspector) acceptState() (jumped bool) {
	jumped = i.timeControl.tick != i.app.Ticks()
	i.timeControl.tick = i.app.Ticks()
	for range i.restores.All() {
		jumped = true
	}
	return jumped
}

// noteSharing resets the time controls and the history when network play begins or ends.
func (i *Inspector) noteSharing() {
	if i.wasShared != i.app.Shared() {
		i.wasShared = i.app.Shared()
		i.timeControl = timeControl{speed: 1}
		i.history.Reset()
	}
}

// editable returns why edits are refused, or nil.
func (i *Inspector) editable() error {
	switch {
	case i.app.Shared():
		return errShared
	case i.options.Replay != nil:
		return refusal("a replay is playing")
	}
	return nil
}

const errShared refusal = "it is played over the network"

// refusal is why the game cannot be changed.
type refusal string

func (r refusal) Error() string { return "the game cannot be changed: " + string(r) }
