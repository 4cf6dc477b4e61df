package launcher

import (
	"github.com/colonnade-engine/colonnade/engine/replay"
)

// beginRecording comes last of all that can be refused, since it overwrites its file.
func (s *session[S]) beginRecording() (err error) {
	header := replay.Header{Game: s.game.Name}
	if header.Settings, err = s.origin.text(); err != nil {
		return inFlag("record", err)
	}
	file := shutValve(&s.record) // so that an old replay goes only once the new one's first state is written
	if s.recorder, err = replay.Record(s.app, file, header, replay.Options{}); err != nil {
		return inFlag("record", err)
	}
	return s.record.explain(file.open())
}

// watchFiles says at once what a replay has lost, and that a recording has failed. After the
// second, the run goes on, and fails at its end.
func (s *session[S]) watchFiles() {
	if p := &s.playback; p.Player != nil {
		s.reportLosses(p.Losses[p.losses:])
		p.losses = len(p.Losses)
	}
	if s.recorder != nil && !s.recorderFailed && s.recorder.Err() != nil {
		s.recorderFailed = true
		s.complain(s.recorder.Err())
	}
}

func (s *session[S]) endRecording() error {
	if s.recorder == nil {
		return nil
	}
	defer func() { s.recorder = nil }()
	err := s.recorder.Close()
	if skipped := s.recorder.Skipped(); skipped != nil {
		s.say("warning: the replay is whole, but seeking in it will be slower: %v", skipped)
	}
	return inFlag("record", err)
}
