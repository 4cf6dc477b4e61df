package inspect

import (
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

const chartTicks = 240

// systems keeps each system's time in the latest ticks. The presentation's counts towards the tick that follows it.
type systems struct {
	schedule    engine.Schedule
	before, now []time.Duration
	ring        []time.Duration // a row for each tick
	recorded    int
}

func newSystems(app *engine.App, schedule engine.Schedule) systems {
	return systems{schedule: schedule, before: app.AppendSystemTimes(nil), ring: make([]time.Duration, chartTicks*len(schedule))}
}

func (s *systems) record(app *engine.App) {
	s.now = app.AppendSystemTimes(s.now[:0])
	row := s.ring[s.recorded%chartTicks*len(s.now):]
	for n, total := range s.now {
		row[n] = total - s.before[n]
	}
	s.before, s.now, s.recorded = s.now, s.before, s.recorded+1
}

// skip leaves out the time since the latest tick, in which none has run as it would in play.
func (s *systems) skip(app *engine.App) { s.before = app.AppendSystemTimes(s.before[:0]) }

func (i *Inspector) schedule(none) (any, error) { return i.systems.schedule, nil } // which is never written

type times struct {
	Ticks int             `json:"ticks"` // that the chart has room for
	Nanos []time.Duration `json:"nanos"` // a row for each tick, the oldest first
	On    []bool          `json:"on"`
}

func (i *Inspector) times(none) (any, error) {
	s := &i.systems
	next := s.recorded % chartTicks * len(s.schedule)
	reply := &times{Ticks: chartTicks, Nanos: slices.Concat(s.ring[next:], s.ring[:next])}
	reply.Nanos = reply.Nanos[max(chartTicks-s.recorded, 0)*len(s.schedule):]
	for n := range s.schedule {
		reply.On = append(reply.On, i.app.SwitchAt(n).On())
	}
	return reply, nil
}
