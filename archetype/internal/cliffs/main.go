// Cliffs looks for mixtures of archetype's calls whose cost grows faster than their work.
//
// A mixture is a few ingredients: traits of a world, and actions that systems take in it. Every ingredient's work is
// in proportion to the number of entities, so a mixture should take about the same time for each entity in a small
// world and in one ten times the size. Cliffs times seeded random mixtures in both. It shrinks each that is much slower
// in the large world to the fewest ingredients that still are, prints those, and then exits with status 1.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "cliffs:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	flags := flag.NewFlagSet("cliffs", flag.ExitOnError)
	seed := flags.Uint64("seed", 1, "the seed of the first mixture; each further one has the next")
	count := flags.Int("mixtures", 200, "how many mixtures to try")
	names := flags.String("mix", "", "time only this `mixture`, given as ingredients with commas between them")
	list := flags.Bool("list", false, "list the ingredients")
	var s search
	flags.IntVar(&s.entities, "n", 10_000, "the entities of the small world")
	flags.Float64Var(&s.limit, "limit", 4, "how many times the small world's time for each entity the large one may take")
	_ = flags.Parse(args) // it exits after an error
	if s.entities < entitiesPerRound {
		return fmt.Errorf("-n is %d; pass %d or more", s.entities, entitiesPerRound)
	}

	if *list {
		for _, each := range ingredients {
			fmt.Fprintln(out, each.name)
		}
		return nil
	}
	if *names != "" {
		m, err := parseMixture(*names)
		if err != nil {
			return err
		}
		result := s.measure(m)
		fmt.Fprintln(out, result)
		if s.isCliff(result) {
			return errors.New("the mixture is a cliff")
		}
		return nil
	}

	cliffs := s.run(*seed, *count, out)
	fmt.Fprintf(out, "%d mixtures, %d cliffs\n", *count, cliffs)
	if cliffs > 0 {
		return errors.New("some costs grow faster than their work; time one again with -mix")
	}
	return nil
}
