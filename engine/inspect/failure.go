//go:build !js && !noinspector

package inspect

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
)

// This file pauses a game that fails, keeps the failure on show for as long as the game is broken, and finds the edit at
// fault. A failure in the simulation is repeated in dry runs, with each edit undone in turn. Any other, such as one in the
// presentation, cannot be, so an edit is blamed only if it is the only one since the game last worked.

// failure is why the game is paused.
type failure struct {
	err     error
	inputs  []engine.Input // of the tick that failed
	inStep  bool           // the simulation's step failed, so a dry run may repeat it
	repeats bool           // a dry run has repeated it
	recurs  bool           // it has come again in a frame without a tick
	changed bool           // the world has been edited or rewound since it was last examined

	remedy *remedy // nil while none is known
	trials []trial // still to run, in the search for a remedy
}

// remedy is an undo or a redo that is offered to the user.
type remedy struct {
	label string
	step  func(edit.Journal) edit.Step
}

// trial is a remedy, and the steps after which the failed tick must pass for it to be offered.
type trial struct {
	remedy
	steps []edit.Step
}

func undoing(r *edit.Record) remedy {
	return remedy{label: "Undo “" + r.Label + "”", step: func(j edit.Journal) edit.Step { return j.Revert(r) }}
}

// pauseOnFailure pauses the game and swallows a frame's error if somebody can act on it: a page is
// open, or has made an edit. Otherwise it returns the error.
func (i *Inspector) pauseOnFailure(err error) error {
	c := &i.timeControl
	ticked := c.ticked
	c.ticked = false
	if err == nil {
		i.noteSuccess(ticked)
		return nil
	}
	if i.editable() != nil { // in network play or a replay, no edit could mend the game
		return err
	}
	if !c.edited && !i.pageOpen() {
		return err
	}

	if c.stepFailed {
		err = errors.Join(err, i.history.Repair()) // goes back to the state before the failed step
		i.acceptState()                            // so that the inspector does not take its own restore for one by the game
	}
	switch {
	case c.failure == nil || ticked:
		i.log(fmt.Sprintf("paused at tick %d for the inspector: %v", i.app.Ticks(), err))
		c.failure = &failure{err: err, remedy: i.suspect()}
	case c.paused && !c.stepFailed: // a failing presentation fails in every frame
		c.failure.recurs = true
		c.failure.err = err
	}
	if c.stepFailed {
		c.failure.err = err
		c.failure.inStep = true
		c.failure.inputs = i.history.FailedInputs()
		c.failure.changed = !c.failure.repeats
	}
	c.paused = true
	c.stepFailed = false
	return nil
}

// noteSuccess is called after a frame without an error, and forgets a failure that the frame has disproved.
func (i *Inspector) noteSuccess(ticked bool) {
	c := &i.timeControl
	c.journalAtFrame = i.history.Journal()
	if ticked {
		c.journalAtTick = c.journalAtFrame
	}
	if f := c.failure; ticked || f != nil && f.recurs && !f.inStep && f.changed {
		c.failure = nil
	}
}

// suspect returns the undo of the only edit since the last good frame, or else since the last good tick, or nil.
func (i *Inspector) suspect() *remedy {
	for _, good := range []edit.Journal{i.timeControl.journalAtFrame, i.timeControl.journalAtTick} {
		if made, _ := i.history.Journal().Since(good); len(made) == 1 {
			return new(undoing(made[0]))
		}
	}
	return nil
}

// noteChange is called when the page has edited or rewound the world, which may have mended it.
func (i *Inspector) noteChange() {
	if f := i.timeControl.failure; f != nil {
		f.changed = true
	}
}

// diagnose finds out whether a failed step still fails, and goes on searching for a remedy, for up to frameBudget.
func (i *Inspector) diagnose() {
	c := &i.timeControl
	f := c.failure
	if f == nil || !f.inStep || c.seeking {
		return
	}
	start := time.Now()
	if f.changed {
		f.changed = false
		tried, again := i.history.Repeat(f.inputs)
		switch {
		case again != nil:
			f.err = again
			f.repeats = true
			f.remedy = nil
			f.trials = trialsOf(i.history.Journal())
		case tried && f.repeats:
			c.failure = nil
			return
		}
	}
	for len(f.trials) > 0 {
		next := f.trials[0]
		f.trials = f.trials[1:]
		tried, again := i.history.Repeat(f.inputs, next.steps...)
		if tried && again == nil {
			f.remedy = &next.remedy
			f.trials = nil
		}
		if time.Since(start) > frameBudget {
			return
		}
	}
}

// trialsOf lists the remedies to try, the likeliest first.
func trialsOf(j edit.Journal) []trial {
	var (
		alone, together []trial
		steps           []edit.Step
	)
	for _, r := range slices.Backward(j.Records()) {
		steps = append(steps, j.Revert(r))
		alone = append(alone, trial{undoing(r), steps[len(steps)-1:]})
		// If several edits are at fault, no undo mends the game alone. The last that is needed is one of them.
		if len(steps) > 1 {
			together = append(together, trial{undoing(r), steps})
		}
	}
	if redo := j.Redo(); redo != nil { // an undo may be at fault
		_, label := j.Labels()
		alone = append(alone, trial{remedy{"Redo “" + label + "”", edit.Journal.Redo}, []edit.Step{redo}})
	}
	return append(alone, together...)
}

// offeredRemedy returns the label and the step of the remedy, if there is one that can be applied.
func (i *Inspector) offeredRemedy() (string, edit.Step) {
	f := i.timeControl.failure
	if f == nil || f.remedy == nil || f.repeats && f.changed {
		return "", nil
	}
	step := f.remedy.step(i.history.Journal())
	if step == nil {
		return "", nil
	}
	return f.remedy.label, step
}

// recoveryRequest is the use of a button in one of the page's banners.
type recoveryRequest struct {
	Action string // mend, redo (the dropped edits), discard (them) or dismiss (the list of forgotten ones)
	Remedy string // for mend, the label that the user has seen
}

// recovery applies a failure's remedy, or deals with the edits that playing on from the past has dropped.
func (i *Inspector) recovery(r recoveryRequest) (any, error) {
	if r.Action == "dismiss" { // it changes no game, so network play allows it
		i.history.Dismiss()
		return new(edited), nil
	}
	if err := i.editableNow(); err != nil {
		return nil, err
	}
	switch r.Action {
	case "mend":
		return i.mend(r.Remedy)
	case "redo":
		reply := new(edited)
		for _, d := range i.history.TakeDropped() {
			reply.Losses = append(reply.Losses, d.Redo(i.history.Journal, i.applyStep)...)
		}
		return reply, nil
	case "discard":
		i.history.TakeDropped()
		return new(edited), nil
	}
	return nil, errors.New("the action must be mend, redo, discard or dismiss")
}

func (i *Inspector) mend(seen string) (*edited, error) {
	label, step := i.offeredRemedy()
	if step == nil || label != seen {
		return nil, errors.New("the game has changed since that was offered")
	}
	reply, err := i.apply(step)
	if f := i.timeControl.failure; err == nil && !f.repeats && !f.recurs { // only playing on can tell
		i.timeControl.failure = nil
	}
	return reply, err
}

// applyStep makes an edit, records it in the history, and returns its inverse.
func (i *Inspector) applyStep(step edit.Step) (edit.Change, error) {
	inverse, err := i.history.Edit(step)
	i.acceptState() // so that the inspector does not take its own edit for a restore by the game
	if err == nil {
		i.timeControl.edited = true
		i.noteChange()
	}
	return inverse, err
}
