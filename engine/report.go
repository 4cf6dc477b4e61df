package engine

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// This file describes the schedule to tools and people. A group is the systems of one phase or one change of state. It
// is divided into segments, between which queued changes are applied (flushed), and a segment's plan divides it into
// waves. A system's stage records what it reads and writes in its own world, and otherWorld does so for the other.

// times holds the measurements of one system's runs.
type times struct {
	runs            uint64
	total, longest  time.Duration
	last            time.Duration
	rows, stretches uint64        // what its loops have visited in those runs; see App.MeasureLoops
	expected        time.Duration // the estimated length of the next run, for deciding whether to run in parallel
}

func (t *times) add(took time.Duration) {
	t.runs++
	t.total += took
	t.longest = max(t.longest, took)
	t.expected = min(t.last, took) // the shorter of the last two runs, so that one stall does not wake a thread
	t.last = took
}

// SystemInfo describes a system in a [Schedule].
type SystemInfo struct {
	Name string

	// Phase is a phase's name, or one such as "OnEnter Playing".
	Phase string

	// Wave counts from 1 in each phase. The systems of one wave may run at the same time.
	Wave int

	// When describes the options that say when the system runs, such as "every 2 s".
	When []string

	// Reads and Writes name components, resources and events, in either world.
	Reads, Writes []string

	// Runs counts the system's runs, including those that were rolled back.
	// Total and Longest are in real time.
	Runs           uint64
	Total, Longest time.Duration

	// Simulated is false for a system of the presentation.
	Simulated bool

	// Flush is whether the queued changes are applied just before its turn, in the middle
	// of its phase. The options [Flush], [After] and [Before] cause that.
	Flush bool

	// Rows counts the rows that the system's loops have visited, and Stretches the ranges of neighbouring rows that those
	// lay in. Flushing is the real time that its queued changes have taken, which is not part of Total. All three are
	// zero without [App.MeasureLoops].
	Rows, Stretches uint64
	Flushing        time.Duration
}

// Schedule is an app's systems, in the order that decides their result.
type Schedule []SystemInfo

// Schedule describes the systems, and how long they have taken so far. It calls their
// set-up functions if need be.
func (a *App) Schedule() (Schedule, error) {
	if err := a.prepare(); err != nil {
		return nil, err
	}
	var schedule Schedule
	for _, g := range a.schedule.groups {
		wave := 0
		first := len(schedule)
		for _, s := range g.systems {
			schedule = append(schedule, s.info())
		}
		infoOf := func(s *System) *SystemInfo { return &schedule[first+slices.Index(g.systems, s)] }
		for i := range g.segments {
			infoOf(g.segments[i].systems[0]).Flush = i > 0 // a flush separates each segment of a phase from the one before
			for _, systems := range g.segments[i].plan() {
				wave++
				for _, s := range systems {
					infoOf(s).Wave = wave
				}
			}
		}
	}
	return schedule, nil
}

// MeasureLoops makes the app count each system's rows and time its queued changes from now on, for [App.Schedule].
// It is for a profiler; games do not need it. Call it between ticks.
func (a *App) MeasureLoops() {
	a.tallies = true
	for _, g := range a.schedule.groups {
		for _, s := range g.systems {
			if s.stage != nil { // the others start when they are set up
				s.startTally()
			}
		}
	}
}

func (s *System) startTally() {
	s.stage.SetTally(&s.tally)
	s.otherWorld.SetTally(&s.tally)
}

// info describes the system. It leaves out Wave and Flush, which depend on the other systems.
func (s *System) info() SystemInfo {
	reads, writes := s.stage.Access()
	readsOfOtherWorld, _ := s.otherWorld.Access()
	return SystemInfo{
		Name:      s.name,
		Phase:     s.group.name,
		When:      slices.Clone(s.runOptions),
		Reads:     sharedNames(append(reads, readsOfOtherWorld...)),
		Writes:    sharedNames(writes),
		Runs:      s.times.runs,
		Total:     s.times.total,
		Longest:   s.times.longest,
		Simulated: s.simulated(),
		Rows:      s.times.rows,
		Stretches: s.times.stretches,
		Flushing:  s.tally.Flushing,
	}
}

var importPath = regexp.MustCompile(`[\w.~-]+/`)

// shorten drops the import paths from the types in a name, and leaves their packages.
func shorten(name string) string { return importPath.ReplaceAllString(name, "") }

// sharedNames shortens and sorts the names of what a system uses. It leaves out what only that system can reach.
func sharedNames(names []string) (short []string) {
	for _, name := range names {
		if !key.Parse(name).Private() {
			short = append(short, shorten(name))
		}
	}
	slices.Sort(short)
	return short
}

// String lists each phase's systems with their waves, options, reads and writes, and the flushes between them.
func (s Schedule) String() string {
	var text strings.Builder
	for i, system := range s {
		if i == 0 || system.Phase != s[i-1].Phase {
			fmt.Fprintln(&text, system.Phase)
		}
		if system.Flush {
			fmt.Fprintln(&text, "  - flush")
		}
		fmt.Fprintf(&text, "  %d %s\n", system.Wave, system.Name)
		for i, list := range [][]string{system.When, system.Reads, system.Writes} {
			if len(list) > 0 {
				fmt.Fprintf(&text, "      %-6s %s\n", [...]string{"runs", "reads", "writes"}[i], strings.Join(list, ", "))
			}
		}
	}
	return text.String()
}
