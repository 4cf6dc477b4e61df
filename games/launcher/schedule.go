package launcher

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/sdlaudio"
)

// describe prints the schedule of the run that the other flags ask for. It needs no display.
func (s *session[S]) describe() error {
	defer s.origin.close()
	if err := s.findOrigin(); err != nil {
		return err
	}
	s.build()
	if !s.headless {
		sdlaudio.Install(s.app) // as opening the window would
	}
	schedule, err := s.app.Schedule()
	if err != nil {
		return err
	}
	if _, err := fmt.Fprint(s.stdout, schedule); err != nil {
		return fmt.Errorf("cannot print the schedule: %w", cause(err))
	}
	return nil
}

func (s *session[S]) printStats() {
	// An app without a schedule has not started, and that is reported.
	if schedule, err := s.app.Schedule(); err == nil {
		s.say("time by system, at tick %d", s.app.Ticks())
		writeStats(s.stderr, schedule)
	}
}

// writeStats sorts the systems by their time, and lists them.
func writeStats(w io.Writer, systems engine.Schedule) {
	slices.SortStableFunc(systems, func(a, b engine.SystemInfo) int { return cmp.Compare(b.Total, a.Total) })
	var all time.Duration
	for _, system := range systems {
		all += system.Total
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%6s %10s %9s %10s %10s\tphase\tsystem\n", "share", "total ms", "runs", "mean µs", "max µs")
	for _, system := range systems {
		total := system.Total.Seconds()
		fmt.Fprintf(table, "%5.1f%% %10.2f %9d %10.1f %10.1f\t%s\t%s\n",
			100*total/max(all, 1).Seconds(), 1e3*total, system.Runs, 1e6*total/float64(max(system.Runs, 1)),
			1e6*system.Longest.Seconds(), system.Phase, system.Name)
	}
	_ = table.Flush() // there is nowhere left to complain
}
