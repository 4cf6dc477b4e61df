package engine

import (
	"maps"
	"reflect"
	"slices"
	"time"
)

// Edited declares that the simulation has been changed between ticks, as by an editor. It counts as a
// restore of the state as it now is: the presentation is sent [Restored], and a recorder writes a keyframe.
func (a *App) Edited() { a.jumped(a.seats.appendHeld(nil)) }

// SwitchAt returns the switch of the system at an index of [App.Schedule], for use outside systems.
func (a *App) SwitchAt(index int) Switch {
	left := index
	for _, g := range a.schedule.groups {
		if a.schedule.prepared && left >= 0 && left < len(g.systems) {
			return Switch{flags: g.systems[left].switches[:1]}
		}
		left -= len(g.systems)
	}
	misuse("SwitchAt", index, "no system is there", "use an index of what Schedule returns")
	return Switch{}
}

// AppendTimes appends the Total of each system in [App.Schedule]. It is cheap enough for every tick.
func (a *App) AppendTimes(totals []time.Duration) []time.Duration {
	for _, g := range a.schedule.groups {
		for _, s := range g.systems {
			totals = append(totals, s.times.total)
		}
	}
	return totals
}

// Overhear has fn called at the end of each tick, once for each type of event that the simulation sent in it and for
// each inbox, with a slice that it must not change or keep. Rolled-back and resimulated ticks are not heard.
// It changes no result, and replaces any earlier function; nil stops it.
func (a *App) Overhear(fn func(name string, events reflect.Value)) { a.listener = listener{hear: fn} }

// listener finds a tick's events at the ends of their queues, so that sending costs no more.
type listener struct {
	hear func(string, reflect.Value)
	taps []tap
}

type tap struct {
	name   string
	events reflect.Value
	before int
}

func (q *eventQueue[T]) reflect() reflect.Value { return reflect.ValueOf(q.events).Elem() }

func (l *listener) begin(w *World) {
	if len(l.taps) != len(w.channels) {
		l.taps = l.taps[:0]
		for _, name := range slices.Sorted(maps.Keys(w.channels)) {
			queue := w.channels[name].(interface{ reflect() reflect.Value }) // as every channel is
			l.taps = append(l.taps, tap{name: shorten(name), events: queue.reflect()})
		}
	}
	for i := range l.taps {
		l.taps[i].before = l.taps[i].events.Len()
	}
}

func (l *listener) end() {
	for _, t := range l.taps {
		if n := t.events.Len(); n > t.before {
			l.hear(t.name, t.events.Slice(t.before, n))
		}
	}
}
