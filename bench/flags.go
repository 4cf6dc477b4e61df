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
	targetSize = 1 << 14 // the number of entities at which most of Colonnade's speed targets are set
	million    = 1 << 20
	// Every implementation's world is in memory at once, so more would take many gigabytes.
	maxEntities = 1 << 21
)

// sizes lists the numbers of entities in a full run.
func sizes() []int { return []int{16, 1 << 10, targetSize, million} }

// options is what the command line asks for.
type options struct {
	workloads  []workload       // the jobs to time, such as spawning
	impls      []implementation // the ways of storing entities to compare
	sizes      []int            // numbers of entities
	time       time.Duration    // for each workload at each size
	json       bool
	bytes      bool     // add memory figures to the JSON
	docs       string   // the manual's folder, or empty to rewrite nothing
	otherPages []string // rewritten along with the manual's page
}

// full reports whether the run leaves nothing out, as the docs require.
func (o options) full() bool {
	return len(o.workloads) == len(workloads()) && len(o.impls) == len(implementations()) && len(o.sizes) == len(sizes())
}

// parseFlags reads the command line. For -h, it writes the usage to help and returns flag.ErrHelp.
func parseFlags(args []string, help io.Writer) (options, error) {
	o := options{sizes: sizes()}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	n := flags.Int("n", 0, "the number of entities (default 16, 1024, 16384 and 1048576 in turn)")
	run := flags.String("run", "", "time only the workloads whose names match this `regexp`")
	impl := flags.String("impl", "", "time only the implementations whose names match this `regexp`")
	flags.DurationVar(&o.time, "time", time.Second, "about how long to time each workload at each size")
	flags.BoolVar(&o.json, "json", false, "print an array of {workload, n, impl, ns_per_entity, allocs}; allocs are for all n entities")
	flags.BoolVar(&o.bytes, "bytes", false, "with -json, add bytes_per_entity to the rows of "+spawnNewName)
	flags.StringVar(&o.docs, "docs", "", "after a run with no filter, rewrite the tables of "+pageName+" and its charts in this `folder`")
	flags.Func("page", "with -docs, also rewrite the tables of this Markdown `file`; may be repeated", func(path string) error {
		o.otherPages = append(o.otherPages, path)
		return nil
	})

	err := flags.Parse(args)
	flags.Visit(func(f *flag.Flag) { // only the flags that were given, so that -n 0 is an error
		if f.Name == "n" {
			o.sizes = []int{*n}
		}
	})
	switch {
	case errors.Is(err, flag.ErrHelp):
		printUsage(help, flags)
		return o, err
	case err != nil:
		return o, fmt.Errorf("%w; -h lists the flags", err)
	case flags.NArg() > 0:
		return o, fmt.Errorf("unexpected argument %q; choose workloads with -run", flags.Arg(0))
	case o.sizes[0] < 1 || o.sizes[0] > maxEntities:
		return o, fmt.Errorf("-n %d: must be from 1 to %d", *n, maxEntities)
	case o.time <= 0:
		return o, fmt.Errorf("-time %v: must be more than zero", o.time)
	case len(o.otherPages) > 0 && o.docs == "":
		return o, errors.New("-page: needs -docs")
	}

	o.workloads, err = matching("-run", *run, workloads(), func(w workload) string { return w.name })
	if err != nil {
		return o, err
	}
	o.impls, err = matching("-impl", *impl, implementations(), func(i implementation) string { return i.name })
	if err != nil {
		return o, err
	}
	if len(o.cases()) == 0 {
		return o, fmt.Errorf("-impl %q: none of those can run a workload that matches -run %q", *impl, *run)
	}
	return o, nil
}

func printUsage(out io.Writer, flags *flag.FlagSet) {
	fmt.Fprint(out, "Times Colonnade against sparse sets, plain Go and other libraries.\n\nFlags:\n")
	flags.SetOutput(out)
	flags.PrintDefaults()
	fmt.Fprintf(out, "\n%s\nThe implementations:\n", workloadTable().text())
	for _, impl := range implementations() {
		fmt.Fprintf(out, "  %s\n", impl.name)
	}
}

// matching returns the items whose names match the pattern of a flag. It is an error if none does.
func matching[T any](flag, pattern string, all []T, nameOf func(T) string) ([]T, error) {
	re, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("%s %q: %w", flag, pattern, err)
	}
	var chosen []T
	var names []string
	for _, item := range all {
		names = append(names, nameOf(item))
		if re.MatchString(nameOf(item)) {
			chosen = append(chosen, item)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("%s %q: matches none of %s", flag, pattern, strings.Join(names, ", "))
	}
	return chosen, nil
}
