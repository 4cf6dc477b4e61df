// Package door declares the engine's hooks. Package engine implements them, so they cannot
// name its types, and take them as parameters. Add-ons use package hook, which fills those in.
package door

import (
	"reflect"
	"time"
)

// Open is set by package engine, to a function from an app to its [App].
var Open any

// App is the inside of an app.
type App[Input, Snapshot, Switch any] interface {
	// Edited declares that the simulation has been changed between ticks. It counts as a restore of the
	// state as it now is: the presentation is sent Restored, and a recorder writes a keyframe.
	Edited()

	// SwitchAt returns the switch of the system at an index of the app's Schedule.
	SwitchAt(index int) Switch

	// AppendTimes appends the Total of each system in the app's Schedule. It is cheap enough for every tick.
	AppendTimes(totals []time.Duration) []time.Duration

	// Overhear has fn called at the end of each tick, once for each type of event that the simulation sent in it
	// and for each inbox, with a slice that it must not change or keep. Rehearsed and resimulated ticks are not
	// heard. It changes no result, and replaces any earlier function; nil stops it.
	Overhear(fn func(name string, events reflect.Value))

	// Resimulate runs one step with the given input, by seat. No driver, witness or system of the presentation
	// hears of it, so it is for catching up after a restore without repeating sounds and effects.
	Resimulate(inputs []Input) error

	// Rehearse calls change, runs one step without input, and takes both back, so that nobody hears of
	// either. It returns the step's failure; and err if the app could not be copied or put back.
	Rehearse(change func()) (failure, err error)

	// EncodeInputs appends one tick's input, by seat, to data. It fails on a command whose type
	// no system names in CommandsOf, unless it is registered.
	EncodeInputs(data []byte, inputs []Input) ([]byte, error)

	// DecodeInputs undoes EncodeInputs. It fails unless the game has a place for all that is in the commands.
	DecodeInputs(data []byte) ([]Input, error)

	// Share starts the app if need be, and takes its present state as confirmed. Until the timeline is
	// closed, nothing else moves the simulation: restores fail, and the time scale stays at 1.
	Share() (Timeline[Input, Snapshot], error)

	// Shared reports whether the app has a timeline. A tool must not edit the simulation then.
	Shared() bool
}

// Timeline runs ticks on guessed input, and takes them back.
//
// A tick is confirmed once, and in order. Only then do witnesses see it, so a replay holds no guess.
// The timeline keeps one snapshot, of the latest confirmed tick, and takes it only when a guess follows.
//
// The presentation hears a tick's events when it first runs. When ticks are run again, it hears only those
// that have no counterpart of their type among the ones that were taken back.
type Timeline[Input, Snapshot any] interface {
	// Drive has each of the app's ticks call advance in place of its step, until the timeline is closed. The
	// app's own drivers stay around that, so to them a step may be no tick at all, or a rollback and several.
	Drive(advance func(gathered []Input) error)

	// Confirm runs the next tick for good. If there are predicted ticks, call Rewind first.
	Confirm(inputs []Input) error

	// Confirmed returns the latest tick that cannot be taken back.
	Confirmed() uint64

	// Predict runs the next tick on a guess. If the tick fails, Rewind undoes that too.
	Predict(inputs []Input) error

	// Rewind takes back every predicted tick. Unlike a snapshot's Restore, it leaves alone
	// the input that is being gathered, and sends no Restored.
	Rewind() error

	// Jump restores a snapshot, and takes it as confirmed.
	Jump(s *Snapshot) error

	// SetDrift makes frames run ticks faster or slower by a fraction, up to a half, to keep step with another clock.
	SetDrift(fraction float64)

	// Systems names the simulation's systems in the order in which they run, alike however the program was compiled.
	Systems() []string

	// Close rewinds to the confirmed tick, and gives the app back.
	Close() error
}
