package engine

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// times is how long a system has worked.
type times struct {
	runs           uint64
	total, longest time.Duration
	last, expected time.Duration
}

func (t *times) add(took time.Duration) {
	t.runs++
	t.total += took
	t.longest = max(t.longest, took)
	t.last, t.expected = took, min(t.last, took) // one stall is no reason to wake a thread
}

// SystemInfo describes a system in a [Schedule].
type SystemInfo struct {
	Name string

	// Phase is a phase's name, or one such as "OnEnter Playing".
	Phase string

	// Wave counts from 1 in each phase. The systems of one wave may run at the same time.
	Wave int

	// When has its options for when it runs, in words.
	When []string

	// Reads and Writes name components, resources and events, in either world.
	Reads, Writes []string

	// Runs counts the times that it has worked, those that were rolled back included.
	// Total and Longest are in real time.
	Runs           uint64
	Total, Longest time.Duration

	// Simulated is false for a system of the presentation.
	Simulated bool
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
		waves := map[*System]int{}
		count := 0
		for i := range g.batches {
			for _, systems := range g.batches[i].plan() {
				count++
				for _, s := range systems {
					waves[s] = count
				}
			}
		}
		for _, s := range g.systems {
			reads, writes := s.stage.Access()
			foreign, _ := s.reading.Access()
			schedule = append(schedule, SystemInfo{
				s.name, g.name, waves[s], slices.Clone(s.limits), shared(append(reads, foreign...)), shared(writes),
				s.times.runs, s.times.total, s.times.longest, s.simulated(),
			})
		}
	}
	return schedule, nil
}

var (
	importPath = regexp.MustCompile(`[\w.~-]+/`)
	private    = regexp.MustCompile(`^(local|reader|removals of|wait of|entry of) `)
)

func shorten(name string) string { return importPath.ReplaceAllString(name, "") }

// shared leaves out what only one system can reach.
func shared(names []string) (short []string) {
	for _, name := range names {
		if !private.MatchString(name) {
			short = append(short, shorten(name))
		}
	}
	slices.Sort(short)
	return short
}

// String lists each phase's systems with their waves, options, reads and writes.
func (s Schedule) String() string {
	var text strings.Builder
	for i, system := range s {
		if i == 0 || system.Phase != s[i-1].Phase {
			fmt.Fprintln(&text, system.Phase)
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
