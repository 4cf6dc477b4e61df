package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"
)

const (
	defaultEntities = 1 << 14
	// Every implementation's world is in memory at once, so more would take many gigabytes.
	maxEntities = 1 << 21
)

type options struct {
	workloads []workload
	n         int
	time      time.Duration
	json      bool
}

// parseFlags writes to help only when asked to, and then returns flag.ErrHelp.
func parseFlags(args []string, help io.Writer) (options, error) {
	var o options
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.IntVar(&o.n, "n", defaultEntities, "the number of entities")
	flags.DurationVar(&o.time, "time", 5*time.Second, "about how long to spend on each workload")
	flags.BoolVar(&o.json, "json", false, "print an array of {workload, n, impl, ns_per_entity, allocs}; allocs are per pass")
	pattern := flags.String("run", "", "time only the workloads whose names match this `regexp`")

	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(help, "Times Colonnade against plain slices and other Go libraries.\n\nFlags:\n")
		flags.SetOutput(help)
		flags.PrintDefaults()
		fmt.Fprint(help, "\nWorkloads:\n")
		for _, w := range workloads() {
			fmt.Fprintf(help, "  %-16s%s\n", w.name, w.about)
		}
		return o, err
	case err != nil:
		return o, fmt.Errorf("%w; -h lists the flags", err)
	case flags.NArg() > 0:
		return o, fmt.Errorf("unexpected argument %q; choose workloads with -run", flags.Arg(0))
	case o.n < 1 || o.n > maxEntities:
		return o, fmt.Errorf("-n %d: must be from 1 to %d", o.n, maxEntities)
	case o.time <= 0:
		return o, fmt.Errorf("-time %v: must be more than zero", o.time)
	}
	var err error
	o.workloads, err = matching(*pattern)
	return o, err
}

func matching(pattern string) ([]workload, error) {
	re, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("-run %q: %w", pattern, err)
	}
	var chosen []workload
	var names []string
	for _, w := range workloads() {
		names = append(names, w.name)
		if re.MatchString(w.name) {
			chosen = append(chosen, w)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("-run %q: matches none of %s", pattern, strings.Join(names, ", "))
	}
	return chosen, nil
}
