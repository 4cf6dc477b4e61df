//go:build !js && !noinspector

package inspect

import (
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file collects the running times of the systems, for the chart on the inspector's page in the browser.

const chartTicks = 240

// systems keeps each system's time in the latest ticks.
// The time of a presentation system counts towards the tick that follows it.
type systems struct {
	schedule    engine.Schedule
	before, now []time.Duration // each system's total, at the previous tick and at this one
	ring        []time.Duration // a ring buffer with a row for each tick, and in each row a time for each system
	recorded    int             // how many ticks in all
}

func newSystems(app *engine.App, schedule engine.Schedule) systems {
	return systems{
		schedule: schedule,
		before:   app.AppendSystemTimes(nil),
		ring:     make([]time.Duration, chartTicks*len(schedule)),
	}
}

// record adds a row for the tick that has just run.
func (s *systems) record(app *engine.App) {
	s.now = app.AppendSystemTimes(s.now[:0])
	row := s.ring[s.recorded%chartTicks*len(s.now):]
	for n, total := range s.now {
		row[n] = total - s.before[n]
	}
	s.before, s.now = s.now, s.before
	s.recorded++
}

// skip discards the time since the latest tick. Otherwise all the frames of a pause would count towards the next tick.
func (s *systems) skip(app *engine.App) { s.before = app.AppendSystemTimes(s.before[:0]) }

// schedule replies with the list of systems. It never changes, so the reply may share it.
func (i *Inspector) schedule(none) (any, error) { return i.systems.schedule, nil }

// times is the reply with the chart's data, and whether each system is on.
type times struct {
	Ticks int             `json:"ticks"` // how many ticks the chart has room for
	Nanos []time.Duration `json:"nanos"` // a row for each tick, the oldest first
	On    []bool          `json:"on"`
}

func (i *Inspector) times(none) (any, error) {
	s := &i.systems
	next := s.recorded % chartTicks * len(s.schedule)
	reply := &times{Ticks: chartTicks, Nanos: slices.Concat(s.ring[next:], s.ring[:next])}
	unusedRows := max(chartTicks-s.recorded, 0)
	reply.Nanos = reply.Nanos[unusedRows*len(s.schedule):]
	for n := range s.schedule {
		reply.On = append(reply.On, i.app.SwitchAt(n).On())
	}
	return reply, nil
}
