package input_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/replay"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// shaker is a rig with two seats and three gamepads, which plays the part of the source.
type shaker struct {
	*rig
	input.Rumble
	now       time.Time
	unfocused bool
}

func newShaker(t *testing.T) *shaker {
	r := &shaker{rig: newRig(t), now: time.Unix(1, 0)}
	input.Bind(r.app, 1, input.Map{})
	r.app.Add(engine.Draw, func(s *engine.System) func() {
		r.Rumble = input.RumbleOf(s)
		return func() {}
	})
	for range 3 {
		r.Connect("pad", "")
	}
	r.tick()
	return r
}

// after lets time pass, and expects requests of the form "gamepad {low high seconds}".
func (r *shaker) after(seconds float64, want ...string) {
	r.t.Helper()
	r.now = r.now.Add(time.Duration(seconds * float64(time.Second)))
	var got []string
	for gamepad, v := range r.RumbleRequests(r.now, !r.unfocused) {
		got = append(got, fmt.Sprint(gamepad, v))
	}
	expect(r.t, got, want...)
}

func TestOverlappingVibrationsAreMixed(t *testing.T) {
	r := newShaker(t)
	r.Seat(1, input.Vibration{Low: 0.25, High: 0.5, Seconds: 2})
	r.after(9, "1 {0.25 0.5 1}") // a slow frame does not use up what has not begun
	r.Gamepad(1, input.Vibration{Low: 1, Seconds: 0.25})
	r.after(0.25, "1 {1 0.5 1}")
	r.after(0.125)
	r.after(0.125, "1 {0.25 0.5 1}")
	r.after(0.75, "1 {0.25 0.5 0.75}")
	r.after(0.5)
	r.after(0.25, "1 {0 0 0}")
	r.after(1)
}

func TestWhatEndsRumble(t *testing.T) {
	for name, end := range map[string]func(*shaker){
		"Stop":        func(r *shaker) { r.Stop() },
		"ReleaseAll":  func(r *shaker) { r.ReleaseAll() },
		"no focus":    func(r *shaker) { r.unfocused = true },
		"no strength": func(r *shaker) { r.SetStrength(0) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newShaker(t)
			r.Seat(0, input.Vibration{High: 1, Seconds: 9})
			r.after(0, "0 {0 1 1}", "2 {0 1 1}")
			end(r)
			r.after(0, "0 {0 0 0}", "2 {0 0 0}")
			r.after(1)
		})
	}
}

func TestRumbleDoesNotWaitForTheFocusOrForAGamepad(t *testing.T) {
	r := newShaker(t)
	long := input.Vibration{Low: 1, Seconds: 9}
	r.unfocused = true
	r.Seat(0, long)
	r.after(0)
	r.unfocused = false
	r.Gamepad(1, long)
	r.Disconnect(1)
	r.Gamepad(3, long)
	r.Connect("pad", "")
	r.Connect("pad", "")
	r.after(0)
}

func TestVibrationsOutOfRange(t *testing.T) {
	r := newShaker(t)
	nan := float32(math.NaN())
	r.SetStrength(0.5)
	r.Gamepad(0, input.Vibration{Low: nan, High: 7, Seconds: float32(math.Inf(1))})
	r.Gamepad(1, input.Vibration{Low: 1, Seconds: nan})
	r.Gamepad(2, input.Vibration{Low: -1, Seconds: 1})
	r.after(0, "0 {0 0.5 1}")
	r.after(60, "0 {0 0 0}")
}

func TestAHumInEveryFrameKeepsABlastAndAllocatesNothing(t *testing.T) {
	r := newShaker(t)
	r.Gamepad(0, input.Vibration{Low: 1, Seconds: 0.5})
	var last input.Vibration
	frame := func() {
		r.Seat(0, input.Vibration{High: 0.25, Seconds: 1})
		for gamepad, v := range r.RumbleRequests(r.now, true) {
			if gamepad == 0 {
				last = v
			}
		}
	}
	for range 20 {
		frame()
	}
	expect(t, []float64{allocs.PerRun(20, frame)}, 0)
	expect(t, []input.Vibration{last}, input.Vibration{Low: 1, High: 0.25, Seconds: 1})
}

func TestAReplayShakesNobody(t *testing.T) {
	r := newShaker(t)
	var file bytes.Buffer
	recorder, err := replay.Record(r.app, &file, replay.Header{}, replay.Options{})
	if err != nil || recorder.Close() != nil {
		t.Fatal("the recording failed:", err)
	}
	recording, err := replay.Open(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		t.Fatal(err)
	}
	player, err := recording.Play(r.app)
	if err != nil {
		t.Fatal(err)
	}
	r.Seat(1, input.Vibration{Low: 1, Seconds: 1})
	r.after(0)
	player.Close()
	r.Seat(1, input.Vibration{Low: 1, Seconds: 1})
	r.after(0, "1 {1 0 1}")
}

func TestAGuestFeelsItsOwnSeatOnItsFirstGamepad(t *testing.T) {
	r := newShaker(t)
	r.app.RouteSeats(func(seat int) (int, bool) { return 0, seat == 1 })
	r.Seat(0, input.Vibration{Low: 1, Seconds: 1})
	r.Seat(1, input.Vibration{High: 1, Seconds: 1})
	r.after(0, "0 {0 1 1}", "2 {0 1 1}")
}

func TestTheSimulationCannotRumble(t *testing.T) {
	r := newRig(t)
	r.app.Add(engine.Update, func(s *engine.System) func() {
		input.RumbleOf(s)
		return func() {}
	})
	var failure any
	func() {
		defer func() {
			if p := recover(); p != nil {
				failure = p
			}
		}()
		failure = r.app.Start()
	}()
	if !strings.Contains(fmt.Sprint(failure), "rumble in Sample or Draw") {
		t.Errorf("got %v", failure)
	}
}
