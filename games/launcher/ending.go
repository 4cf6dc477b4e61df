package launcher

import (
	"cmp"
	"context"
	"errors"
	"image/png"
)

// The slots that -save writes at the end of a run. Only a run that ends the program writes the
// first, so that neither a failure nor the next run can replace a game that the player may want.
const (
	exitSlot    = "last"
	rescueSlot  = "rescued" // something has failed, and may fail again on the same state
	localSlot   = "last-local"
	networkSlot = "last-network"
)

// errPanicked stands for a panic outside any system, while it unwinds the run.
var errPanicked = errors.New("the game panicked")

// end finishes a run whose loop has stopped, with a failure or with nil. It saves before all else,
// since the rest can block or fail: output may go to a full pipe, and the window may be gone.
func (s *session[S]) end(ctx context.Context, l *loop, failure error) error {
	s.stderr.shut() // run opens it, once every file is written
	failure = errors.Join(failure, s.network.stop())
	unsaved := inFlag("save", s.saveAtEnd(ctx, failure))
	unrecorded := s.endRecording()
	if failure != nil {
		return errors.Join(failure, unsaved, unrecorded)
	}

	if ctx.Err() != nil {
		s.say("interrupted at tick %d", s.app.Ticks())
	} else if s.replay != "" && s.ticks.given && s.playback.Done() && !l.atLimit() {
		s.say("warning: the replay ends at tick %d, short of -ticks", s.app.Ticks())
	}
	if err := errors.Join(unsaved, unrecorded, s.photograph()); err != nil {
		return err
	}
	s.app.Quit()
	if s.window == nil {
		return nil
	}
	s.exiting.Send(Exiting{})
	return l.stepped(s.app.Frame(0))
}

// saveAtEnd does what -save asks for, unless that would put a worthless state in place of a good one.
func (s *session[S]) saveAtEnd(ctx context.Context, failure error) error {
	if !s.save.wanted() || s.saves.torn && failure != nil {
		return nil
	}
	if !s.saves.played && (failure != nil || s.online()) {
		s.say("nothing was played, so %s is left as it was", s.save.path)
		return nil
	}
	slot := s.slotAtEnd(ctx, failure)
	tick, err := s.saveProgress(slot)
	if err == nil && (failure != nil || slot != cmp.Or(s.slot, exitSlot)) {
		s.reportSaved(tick, slot)
	}
	return err
}

func (s *session[S]) slotAtEnd(ctx context.Context, failure error) string {
	switch {
	case failure != nil && !s.network.disconnected():
		return rescueSlot
	case s.sequelAfter(ctx, failure) == nil:
		return cmp.Or(s.slot, exitSlot)
	case s.online():
		return networkSlot
	}
	return localSlot
}

// photograph does what -screenshot asks for.
func (s *session[S]) photograph() error {
	if !s.screenshot.wanted() {
		return nil
	}
	picture, err := s.window.Screenshot()
	if err != nil {
		return err
	}
	file := shutValve(&s.screenshot)
	if err := png.Encode(file, picture); err != nil {
		return s.screenshot.explain(err)
	}
	return s.screenshot.explain(file.open())
}
