package engine

import (
	"math"
	"reflect"
	"unsafe"
)

// DecodeRetimed is like [Snapshot.Decode], but converts data of any tick rate to the app's rate.
//
// Each [Timer], and the time that each system has waited under [Every], is scaled to last as many seconds as before,
// to the nearest tick. Speeds and physics are measured in seconds and need no conversion, though their later results
// differ slightly. The tick counter keeps its value, and so does any number of ticks that the game keeps in a plain
// integer.
func (s *Snapshot) DecodeRetimed(a *App, data []byte) (losses []string, err error) {
	return s.decode(a, data, true)
}

// retiming is a change of the tick rate.
type retiming struct{ from, to int }

// adjustment returns the function that retimes a struct of type t, or nil if t counts no ticks.
// The function's argument points to a t.
func (r retiming) adjustment(t reflect.Type) func(unsafe.Pointer) {
	switch {
	case t.ConvertibleTo(reflect.TypeFor[Timer]()): // also matches a type such as "type Cooldown engine.Timer"
		return func(at unsafe.Pointer) { r.timer((*Timer)(at)) }
	case t == reflect.TypeFor[wait](): // the time since a system with Every last ran
		return func(at unsafe.Pointer) { r.wait((*wait)(at)) }
	}
	return nil
}

func (r retiming) scale(ticks float64) float64 { return ticks * float64(r.to) / float64(r.from) }

func (r retiming) wait(w *wait) { w.ticks = r.scale(w.ticks) }

func (r retiming) timer(t *Timer) {
	nearest := func(ticks int32) int32 {
		return int32(min(max(math.Round(r.scale(float64(ticks))), math.MinInt32+1), math.MaxInt32))
	}
	running := !t.Done()
	t.Length = nearest(t.Length)
	t.Elapsed = nearest(t.Elapsed)
	if running && t.Done() { // Tick has yet to report that it ran out, so rounding must not end it
		t.Length = max(t.Length, 1)
		t.Elapsed = t.Length - 1
	}
}
