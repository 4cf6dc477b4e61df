package replays

import (
	"github.com/colonnade-engine/colonnade/engine/replay"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// beginRecording overwrites its file, so it waits until the app has started and little is left to refuse.
func (f *feature) beginRecording(r *core.Run) error {
	settings, err := r.Origin.Text()
	if err != nil {
		return cli.InFlag("record", err)
	}

	// Holding the first writes keeps an old replay until the new one's first state is known to fit.
	file := &core.HoldWriter{To: &f.record}
	file.Hold()
	header := replay.Header{Game: r.Game.Name, Settings: settings}
	f.recorder, err = replay.Record(r.App, file, header, replay.Options{})
	if err != nil {
		return cli.InFlag("record", err)
	}
	f.recorderFailed = false
	r.Defer(func() error { return f.endRecording(r) }) // for a run that is refused before its loop
	return f.record.Explain(file.Release())
}

// reportRecorderFailure says at once that the recording has failed. The game goes on, and the run fails at its end.
func (f *feature) reportRecorderFailure(r *core.Run) {
	if f.recorder != nil && !f.recorderFailed && f.recorder.Err() != nil {
		f.recorderFailed = true
		r.Complain(core.Message{Kind: core.RecordingFailed, Err: f.recorder.Err()})
	}
}

// endRecording does nothing if it is called again.
func (f *feature) endRecording(r *core.Run) error {
	recorder := f.recorder
	if recorder == nil {
		return nil
	}
	f.recorder = nil

	err := recorder.Close()
	if skipped := recorder.Skipped(); skipped != nil {
		r.Warn("the replay is whole, but seeking in it will be slower: %v", skipped)
	}
	return cli.InFlag("record", err)
}
