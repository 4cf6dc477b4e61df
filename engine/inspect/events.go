//go:build !js && !noinspector

package inspect

import (
	"maps"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/choice"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
)

// These limits hold for each type of event, so that a flood of one type does not hide the rare ones.
const (
	eventsKept     = 40 // the most that are kept in all
	eventsEachTick = 3  // the most that are kept from one tick
)

// events keeps the simulation's latest events, while the inspector's page is open in a browser.
type events struct {
	removeTap func() // removes the tap, the app's callback that reports events; nil while no page is open
	tick      uint64 // the latest tick that was run
	kinds     map[string]*eventKind
	menus     *choice.Menus // the names of values
}

// eventKind is the events of one type, or of one engine.Inbox, which is a queue of events with a name of its own.
type eventKind struct {
	Name   string  `json:"name"`
	Count  int     `json:"count"` // how many have been seen, kept or not
	Latest []event `json:"latest"`
}

// event is one event as the page shows it.
type event struct {
	Tick uint64 `json:"tick"`
	Text string `json:"text"`
	More int    `json:"more,omitempty"` // how many more events of this kind and tick are not shown
}

// listen starts or stops collecting the app's events.
func (e *events) listen(app *engine.App, on bool) {
	listening := e.removeTap != nil
	if on == listening {
		return
	}
	if !on {
		e.removeTap()
		e.removeTap = nil
		return
	}
	if e.kinds == nil {
		e.kinds = map[string]*eventKind{}
	}
	e.removeTap = app.AddEventTap(func(name string, sent reflect.Value) {
		if e.kinds[name] == nil {
			e.kinds[name] = &eventKind{Name: value.Short(name)}
		}
		e.kinds[name].add(app.Ticks(), sent, e.menus)
	})
}

// add counts a tick's events, and keeps the first few. sent is a slice of them, and is never empty.
func (k *eventKind) add(tick uint64, sent reflect.Value, menus *choice.Menus) {
	k.Count += sent.Len()
	k.forget(tick) // a rollback in network play runs a tick again
	shown := min(sent.Len(), eventsEachTick)
	k.Latest = slices.Delete(k.Latest, 0, max(len(k.Latest)+shown-eventsKept, 0))
	for n := range shown {
		k.Latest = append(k.Latest, event{Tick: tick, Text: value.Summary(menus, sent.Index(n))})
	}
	k.Latest[len(k.Latest)-1].More = sent.Len() - shown
}

// forget drops the events of a tick and of all later ones.
func (k *eventKind) forget(from uint64) {
	k.Latest = slices.DeleteFunc(k.Latest, func(e event) bool { return e.Tick >= from })
}

// begin is called before a tick. After a rewind, it drops the events of the future that the tick replaces.
func (e *events) begin(tick uint64) {
	if tick <= e.tick {
		for _, k := range e.kinds {
			k.forget(tick)
		}
	}
	e.tick = tick
}

// recentEvents replies to the page with a copy of the kept events.
func (i *Inspector) recentEvents(none) (any, error) {
	kinds := []eventKind{}
	for _, name := range slices.Sorted(maps.Keys(i.events.kinds)) {
		k := *i.events.kinds[name]
		k.Latest = slices.Clone(k.Latest)
		kinds = append(kinds, k)
	}
	return kinds, nil
}
