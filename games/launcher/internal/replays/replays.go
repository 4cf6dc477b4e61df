// Package replays is the launcher's feature behind -record and -replay.
package replays

import (
	"github.com/colonnade-engine/colonnade/engine/replay"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// This file declares the flags, and lists the hooks that the launcher calls during a run; see [core.Feature]. The work
// is in recording.go, playback.go and controls.go.

type feature struct {
	record core.Output
	replay core.Input

	recorder       *replay.Recorder // nil unless this run is recording
	recorderFailed bool             // the recorder's failure has been reported
	playback       *playback        // nil unless this run plays a replay

	held   *core.HoldWriter // a network match's recording, until it is let into the file; otherwise nil
	played bool             // that match has a confirmed tick
}

// New returns the feature.
func New() core.Feature {
	f := &feature{}
	return core.Feature{
		Flags:   f.flags,
		Check:   f.check,
		Origin:  f.openReplay,
		Attach:  f.attachKeys,
		Start:   f.start,
		Stepped: f.stepped,
		Status:  f.status,
		Save:    func(r *core.Run, _ error) error { return f.endRecording(r) },
		Finish:  f.warnIfShort,
	}
}

func (f *feature) flags(flags *core.Flags) {
	flags.Output(&f.record, "record", "record a replay in `FILE`")
	flags.Input(&f.replay, "replay", "play the replay in `FILE`, with its seed and settings")
}

func (f *feature) check(r *core.Run) error {
	if !f.replay.Wanted() {
		return nil
	}
	if r.Seed.Given {
		return cli.Usagef("-replay brings its own seed; drop -seed")
	}
	r.Replaying = true
	r.HasOwnEnd = true // the replay's end stops the run, so -headless needs no -ticks
	return nil
}

func (f *feature) start(r *core.Run) error {
	if f.record.Wanted() {
		if err := f.beginRecording(r); err != nil {
			return err
		}
	}
	if f.playback != nil {
		f.playback.chooseEnd(r)
	}
	return nil
}

func (f *feature) stepped(r *core.Run) {
	if f.playback != nil {
		f.playback.reportLosses(r)
	}
	f.releaseIfPlayed()
	f.reportRecorderFailure(r)
}
