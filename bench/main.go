// Bench times Colonnade against sparse sets, plain Go and other ECS libraries.
//
//	go run .                                   tables of every workload at four sizes
//	go run . -docs ../docs -page README.md     also rewrite the charts, and those pages' tables
//	go run . -n 16384 -impl 'colonnade|arche'  a quick round, for tuning
//	go run . -json -n 1024 -run spawn          figures for a program to read
//	go test -bench '/^spawn$/n=16384/colonn'   the same loops, for benchstat and pprof
//
// A workload is one job, such as spawning. A pass does that job once to every entity,
// and a round is some passes that are timed together. An implementation is one way to
// store entities: it supplies worlds whose methods are the timed loops. A peer is an
// implementation that uses another ECS library. To add a workload or an implementation,
// list it in the function workloads or implementations. An implementation that cannot do a
// workload's job is left out of it. A workload may have a baseline, which is a simpler job
// that Colonnade alone runs, for a ratio of two of its own times.
//
// These rules keep the comparison fair:
//
//   - Each library is used in the fastest way that it offers, even where that skips
//     a check that Colonnade makes, and is told its capacity if it can be. Its file
//     says which way that is, and what stands in for a call that it lacks.
//   - In iterate-chunks, integrate, frame and the status workloads, a library runs its
//     fastest loop. The other iterate workloads time its loop per entity.
//   - A world is timed only after it has written all its memory, and has given the
//     same checksum as plain slices, or as a model if only Colonnade can do the job.
//   - Where a job acts on a random part of the entities, each pass draws a new part,
//     so that the branch predictor has no pattern to learn.
//   - Machines drift, so implementations take turns in short rounds, and their best
//     rounds are compared. That favours a library that allocates, since its best
//     round is one with little garbage collection.
//   - Timed loops are methods or top-level functions. In a closure returned by an
//     inlined function, the compiler would not inline a range-over-func loop.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// run returns the exit status: 0 success, 1 failure, 2 bad usage. Missing one of Colonnade's
// speed targets is no failure, because a busy machine can cause that.
func run(args []string, stdout, stderr io.Writer) int {
	o, err := parseFlags(args, stdout)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	}
	if err != nil {
		fmt.Fprintf(stderr, "bench: %v\n", err)
		return 2
	}
	if err := compare(o, stdout, stderr); err != nil {
		fmt.Fprintf(stderr, "bench: %v\n", err)
		return 1
	}
	return 0
}

// compare times what the options choose, prints the results, and rewrites the docs if asked to.
// o.docs is the folder of the manual, whose tables need a run that leaves nothing out.
func compare(o options, stdout, progress io.Writer) error {
	if o.docs != "" && !o.full() {
		fmt.Fprintf(progress, "This run is filtered, so %s stays as it is.\n", o.docs)
		o.docs = ""
	}
	if o.docs != "" {
		if err := checkDocs(o.docs, o.otherPages...); err != nil {
			return err
		}
	}

	r, err := measureAll(o, progress)
	if err != nil {
		return err
	}
	if o.json {
		err = r.writeJSON(stdout, o.bytes)
	} else {
		_, err = io.WriteString(stdout, r.text())
	}
	if err != nil || o.docs == "" {
		return err
	}

	fmt.Fprintf(progress, "Writing the charts, and the tables in %s.\n", strings.Join(pagePaths(o.docs, o.otherPages), ", "))
	return writeDocs(o.docs, r, o.otherPages...)
}

// measureAll times each case that the options choose.
func measureAll(o options, progress io.Writer) (report, error) {
	var r report
	start := time.Now()
	cases := o.cases()
	for i, each := range cases {
		fmt.Fprintf(progress, "[%d/%d, %v] %s, %s entities\n",
			i+1, len(cases), time.Since(start).Round(time.Second), each.workload.name, commas(each.n))
		c, err := measure(each.workload, each.impls, each.n, o.time)
		if err != nil {
			return nil, err
		}
		r = append(r, c)
	}
	return r, nil
}
