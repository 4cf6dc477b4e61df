package engine

import (
	"math"
	"reflect"
	"unsafe"
)

// DecodeRetimed is [Snapshot.Decode] for data of any tick rate, which it moves on to the app's.
//
// Each [Timer], and each system's wait under [Every], is scaled to last as many seconds as before, to the
// nearest tick. Speeds and physics go by seconds, and so carry on, though not to the same bits. The tick counter
// keeps its value, and so does any number of ticks that the game keeps in a plain integer.
func (s *Snapshot) DecodeRetimed(a *App, data []byte) (losses []string, err error) {
	return s.decode(a, data, true)
}

// retiming is a change of the tick rate.
type retiming struct{ from, to int }

// adjustment returns the function that retimes a struct of type t, or nil if t counts no ticks.
// The function's argument points to a t.
func (r retiming) adjustment(t reflect.Type) func(unsafe.Pointer) {
	switch {
	case t.ConvertibleTo(reflect.TypeFor[Timer]()): // as "type Cooldown engine.Timer" is
		return func(at unsafe.Pointer) { r.timer((*Timer)(at)) }
	case t == reflect.TypeFor[wait]():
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
