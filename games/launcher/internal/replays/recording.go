package replays

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/replay"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// This file implements -record, which writes a replay of the run to a file. The functions are called from the hooks in
// replays.go: beginRecording just before the main loop, releaseIfPlayed and reportRecorderFailure after each step of it,
// and endRecording after it.

// beginRecording starts the recorder. It overwrites the -record file, so it is called only after the app has started,
// when the checks that could reject a local run have passed. A network match can still be refused, or never begin, so
// its recording stays in memory until a tick has been played.
func (f *feature) beginRecording(r *core.Run) error {
	settings, err := r.Origin.Text()
	if err != nil {
		return cli.InFlag("record", err)
	}

	// Buffer the header and the first state in memory (Hold), and then pass them to the file in one write (Release).
	// The file keeps its old contents unless its first write succeeds, so an older replay survives if the disk has no
	// room for them.
	file := &core.HoldWriter{To: &f.record}
	file.Hold()
	header := replay.Header{Game: r.Game.Name, Settings: settings}
	f.recorder, err = replay.Record(r.App, file, header, replay.Options{})
	if err != nil {
		return cli.InFlag("record", err)
	}
	f.recorderFailed = false

	// The Save hook normally ends the recording, but it is not called if the run fails before its main loop starts.
	r.Defer(func() error { return f.endRecording(r) })
	if r.Online {
		f.holdUntilPlayed(r, file)
		return nil
	}
	return f.record.Explain(file.Release())
}

// holdUntilPlayed leaves the file's writes held back, and watches for the match's first confirmed tick.
func (f *feature) holdUntilPlayed(r *core.Run, file *core.HoldWriter) {
	f.held = file
	f.played = false
	r.App.AddInputObserver(func(inputs []engine.Input, step func([]engine.Input) error) error {
		f.played = true // also if the tick fails, since the recording can then show that failure
		return step(inputs)
	}, func([]engine.Input) bool { return false })
}

// releaseIfPlayed lets a match's recording replace the old file, once it has a tick.
func (f *feature) releaseIfPlayed() {
	if f.held != nil && f.played {
		_ = f.held.Release() // the file keeps the error for the recorder's next write, and for the end of the run
		f.held = nil
	}
}

// reportRecorderFailure shows and prints the recorder's error, once, as soon as there is one. The game goes on, and
// endRecording returns the error at the end of the run.
func (f *feature) reportRecorderFailure(r *core.Run) {
	if f.recorder != nil && !f.recorderFailed && f.recorder.Err() != nil {
		f.recorderFailed = true
		r.Complain(core.Message{Kind: core.RecordingFailed, Err: f.recorder.Err()})
	}
}

// endRecording closes the recorder, and returns any error of the recording. A second call does nothing.
func (f *feature) endRecording(r *core.Run) error {
	recorder := f.recorder
	if recorder == nil {
		return nil
	}
	f.recorder = nil

	f.releaseIfPlayed()
	err := recorder.Close()
	if f.held != nil && !r.Refused() {
		r.Say("nothing was played, so %s is left as it was", f.record.Path)
	}
	f.held = nil

	// Skipped says why the recorder left out a keyframe: a stored state from which playback can seek.
	if skipped := recorder.Skipped(); skipped != nil {
		r.Warn("the replay is whole, but seeking in it will be slower: %v", skipped)
	}
	return cli.InFlag("record", err)
}
