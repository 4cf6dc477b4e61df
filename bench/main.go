// Bench times Colonnade against plain slices and other Go ECS libraries.
//
//	go run .                              a table of every workload
//	go run . -json -n 1024 -run spawn     figures for a program to read
//	go test -bench 'Workload/^spawn$'     the same loops, for benchstat and pprof
//
// A workload is one job, and a pass does it once to every entity. An
// implementation is one way to store entities: it supplies a few kinds of world,
// whose methods are the timed loops. To add either, list it in workloads or
// implementations.
//
// These rules keep the comparison fair:
//
//   - Each library is used in the fastest way that it offers, even where that skips
//     a check that Colonnade makes. Its file says which way that is.
//   - A world is timed only after it has written all its memory, and has given the
//     same checksum as plain slices.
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
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// run returns the exit status: 0 success, 1 failure, 2 bad usage. A missed goal is
// no failure, because a busy machine can cause one.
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

func compare(o options, stdout, progress io.Writer) error {
	var all []comparison
	for i, w := range o.workloads {
		fmt.Fprintf(progress, "[%d/%d] %s, %d entities\n", i+1, len(o.workloads), w.name, o.n)
		c, err := measure(w, implementations(), o.n, o.time)
		if err != nil {
			return err
		}
		all = append(all, c)
	}
	if o.json {
		return writeJSON(stdout, all)
	}
	_, err := io.WriteString(stdout, table(all)+"\n"+verdicts(all))
	return err
}
