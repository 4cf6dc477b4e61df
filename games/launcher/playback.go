package launcher

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/replay"
	"github.com/colonnade-engine/colonnade/input"
)

const (
	seekTime                   = 5 * time.Second
	slowestSpeed, fastestSpeed = 1.0 / 16, 16
)

// beginRecording comes last of all that can be refused, since it overwrites its file.
func (s *session[S]) beginRecording() (err error) {
	header := replay.Header{Game: s.game.Name}
	if header.Settings, err = s.origin.text(); err == nil {
		s.recorder, err = replay.Record(s.app, &s.record, header, replay.Options{})
	}
	return inFlag("record", err)
}

// watchRecording says at once that a recording has failed. The run goes on, and fails at its end.
func (s *session[S]) watchRecording() {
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
	return inFlag("record", s.recorder.Close())
}

// controlPlayback is the system behind a replay's keys.
func (s *session[S]) controlPlayback(system *engine.System) func() {
	keys := engine.ReadResource[input.State](system)
	speed, paused := 1.0, false
	seek := func(ticks int) {
		system.Afterwards(func(*engine.App) error { return s.player.Seek(s.player.Position() + ticks) })
	}
	return func() {
		switch stride := int(seekTime / s.app.Period()); {
		case keys.Pressed(input.KeySpace):
			paused = !paused
		case keys.Pressed(input.KeyPeriod):
			paused = true
			system.SingleStep()
		case keys.Pressed(input.KeyComma):
			paused = true
			seek(-1)
		case keys.Pressed(input.KeyArrowUp):
			speed = min(2*speed, fastestSpeed)
		case keys.Pressed(input.KeyArrowDown):
			speed = max(speed/2, slowestSpeed)
		case keys.Pressed(input.KeyArrowRight):
			seek(stride)
		case keys.Pressed(input.KeyArrowLeft):
			seek(-stride)
		case keys.Pressed(input.KeyHome):
			seek(-s.origin.replay.Length)
		case keys.Pressed(input.KeyEscape):
			system.Quit()
		}
		if system.SetTimeScale(speed); paused {
			system.SetTimeScale(0)
		}
	}
}

// playbackStatus is the line that is shown over a replay.
func (s *session[S]) playbackStatus() string {
	state := fmt.Sprintf("%g×", s.app.TimeScale())
	switch {
	case s.player.Done():
		state = "ended"
	case s.app.TimeScale() == 0:
		state = "paused"
	}
	clock := func(ticks int) string {
		seconds := int((time.Duration(ticks) * s.app.Period()).Round(time.Millisecond).Seconds())
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("Replay %s / %s, tick %d, %s\nSpace pause   , . step   ← → seek   ↑ ↓ speed",
		clock(s.player.Position()), clock(s.origin.replay.Length), s.app.Ticks(), state)
}
