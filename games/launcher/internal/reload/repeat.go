//go:build !js

package reload

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file goes back, and repeats the input from there. The first time makes a clip of the history. That is repeated
// each further time, until the user plays on, since the seconds that pass while they edit are not worth seeing again.

// goBack restores the world at the clip's start, and has the next ticks take their input from the clip.
func (r *recorder) goBack() error {
	r.wait()
	h := &r.history
	clip := h.Clip
	if clip.World == "" && len(h.Segments) > 0 {
		h.trim(r.ticksIn(reach))
		clip = h.joined()
	}
	if len(clip.Inputs) == 0 {
		return errors.New("nothing has been played since the start, or since the latest load or edit")
	}

	from := r.app.Ticks()
	if err := r.load(clip.World); err != nil {
		r.forget()
		return err
	}
	h.Clip = clip
	h.Remaining = len(clip.Inputs)
	h.Segments = []segment{{World: clip.World, Tick: clip.Tick}}
	r.waited = 0
	r.changed = true
	r.run.Say("back from tick %d to tick %d, to repeat %.1f s of input", from, clip.Tick, r.timeToRepeat().Seconds())
	return nil
}

func (r *recorder) isRepeating() bool { return r.history.Remaining > 0 }

func (r *recorder) timeToRepeat() time.Duration {
	return time.Duration(r.history.Remaining) * r.app.Period()
}

func (r *recorder) dropClip() {
	r.history.Clip = segment{}
	r.history.Remaining = 0
}

// drive gives each tick the clip's input while that lasts, and otherwise the player's.
func (r *recorder) drive(live []engine.Input, step func([]engine.Input) error) error {
	r.noteJumps()
	if repeated, ok := r.nextOfClip(); ok {
		r.wasRepeated = true
		r.held = [engine.MaxSeats]engine.Actions{}
		for seat, in := range repeated {
			r.held[seat] = in.Held
		}
		return step(withDataEdits(repeated, live))
	}

	if r.history.Clip.World != "" && slices.ContainsFunc(live, isPlaying) {
		r.dropClip()
	}
	if r.wasRepeated {
		r.wasRepeated = false
		r.run.Say("repeated the input up to tick %d", r.app.Ticks())
		for seat := range live { // a game must never see an action begin without a press, or end without a release
			live[seat].Pressed |= live[seat].Held &^ r.held[seat]
			live[seat].Released |= r.held[seat] &^ live[seat].Held
		}
	}
	return step(live)
}

// nextOfClip returns the input to repeat in this tick, if there is any.
func (r *recorder) nextOfClip() (inputs []engine.Input, ok bool) {
	if !r.isRepeating() {
		return nil, false
	}
	clip := r.history.Clip.Inputs
	inputs, err := r.app.DecodeInputs(clip[len(clip)-r.history.Remaining])
	if err != nil {
		r.run.Warn("the input cannot be repeated past tick %d: %v", r.app.Ticks(), err)
		r.dropClip()
	}
	return inputs, err == nil
}

// isPlaying reports whether a person has given an input. A pointer also moves on its way to the editor.
func isPlaying(in engine.Input) bool {
	isOwn := func(command any) bool { return !isDataEdit(command) }
	return in.Pressed != 0 || in.Stick.Len() > 0.5 || slices.ContainsFunc(in.Commands, isOwn)
}

// withDataEdits replaces the edits of data files in a repeated input with the live ones. The input is repeated under
// today's files, as it is under today's code.
func withDataEdits(repeated, live []engine.Input) []engine.Input {
	if len(repeated) < len(live) {
		repeated = append(repeated, make([]engine.Input, len(live)-len(repeated))...)
	}
	for seat := range repeated {
		repeated[seat].Commands = slices.DeleteFunc(repeated[seat].Commands, isDataEdit)
	}
	for seat, in := range live {
		for _, command := range in.Commands {
			if isDataEdit(command) {
				repeated[seat].Commands = append(repeated[seat].Commands, command)
			}
		}
	}
	return repeated
}

// isDataEdit reports whether package data has sent a command. Its type cannot be imported, but its name is fixed, since
// replays hold it.
func isDataEdit(command any) bool {
	return command != nil && strings.HasSuffix(reflect.TypeOf(command).PkgPath(), "/colonnade/engine/internal/datafile")
}
