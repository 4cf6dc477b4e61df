package engine

import (
	"reflect"
	"time"

	"github.com/colonnade-engine/colonnade/engine/internal/hook/door"
)

// hooks is how the engine's add-ons reach inside an app. [door.App] documents its methods.
type hooks struct{ *App }

func init() { door.Open = func(a *App) door.App[Input, Snapshot, Switch] { return hooks{a} } }

func (a hooks) Edited() { a.jumped(a.seats.appendHeld(nil)) }

func (a hooks) SwitchAt(index int) Switch {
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

func (a hooks) AppendTimes(totals []time.Duration) []time.Duration {
	for _, g := range a.schedule.groups {
		for _, s := range g.systems {
			totals = append(totals, s.times.total)
		}
	}
	return totals
}

func (a hooks) Overhear(fn func(name string, events reflect.Value)) { a.listener = listener{hear: fn} }

func (a hooks) Resimulate(inputs []Input) error {
	if err := a.Start(); err != nil {
		return err
	}
	a.seats.use(inputs)
	a.rehearsing = true
	defer func() { a.rehearsing = false }()
	return a.step()
}

func (a hooks) Rehearse(change func()) (failure, err error) {
	var before Snapshot
	if err := before.Take(a.App); err != nil {
		return nil, err
	}
	inputs := a.seats.current
	a.seats.current = nil
	a.rehearsing = true
	defer func() {
		a.seats.current = inputs
		a.rehearsing = false
	}()
	change()
	failure = a.step()
	return failure, before.restore(a.App)
}

func (a hooks) Shared() bool { return a.shared() }
