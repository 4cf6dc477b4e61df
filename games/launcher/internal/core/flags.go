package core

import (
	"flag"
	"fmt"
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
)

const maxWorkers = 1024

// reservedFlags are the flags of the first release, which no game can have declared. The list must never grow: an
// older game may have a flag with the name of any later one, and then keeps that name.
var reservedFlags = []string{
	"checked", "config", "cpuprofile", "headless", "host", "input-delay", "inspect", "join", "json", "load", "memprofile",
	"peers", "print-config", "print-schedule", "record", "replay", "rollback-window", "save", "screenshot", "seed", "slot",
	"spectate", "stats", "sync-test", "ticks", "trace", "workers",
}

// Options holds the values of the core's own flags. Each [Feature], and the game, declares further flags.
type Options struct {
	Headless, JSON bool
	Ticks, Seed    cli.Number // a Number knows its range, and whether the flag was given

	workers                    cli.Number
	syncTest, checked          bool
	printConfig, printSchedule bool
	configPath                 string
}

// Flags is the program's set of flags. It knows which of them name files, so that
// the run can open those early and refuse any that overlap.
type Flags struct {
	*flag.FlagSet
	inputs  []*Input
	outputs []*Output
	absent  map[string]error // why this build refuses a flag, by its name
	ceded   []string         // the launcher's flags whose names the game has taken
}

// Input declares a flag that names a file to read at the start of the program.
func (f *Flags) Input(file *Input, name, usage string) {
	file.flag = name
	f.Func(name, usage, cli.FileName(&file.Path))
	f.inputs = append(f.inputs, file)
}

// Output declares a flag that names a file to write.
func (f *Flags) Output(file *Output, name, usage string) {
	file.flag = name
	f.Func(name, usage, cli.FileName(&file.Path))
	f.outputs = append(f.outputs, file)
}

// declareFlags makes a new set of all the flags: the core's, the features' and the game's.
func (p *Program) declareFlags() {
	flags := &Flags{FlagSet: flag.NewFlagSet(p.Game.Name, flag.ContinueOnError), absent: map[string]error{}}
	p.flags = flags
	p.Options = Options{
		Ticks:   cli.Number{Most: math.MaxUint64},
		Seed:    cli.Number{Most: math.MaxUint64},
		workers: cli.Number{Least: 1, Most: maxWorkers},
	}

	flags.BoolVar(&p.Headless, "headless", false, "run without a window, as fast as possible; computer players take every seat")
	flags.Var(&p.Ticks, "ticks", "stop when the tick counter reaches `N` (default: a headless run ends with the match)")
	flags.Var(&p.Seed, "seed", "seed the random numbers with `N` (default: a fresh seed, which is reported)")
	flags.Var(&p.workers, "workers", "use `N` workers (default: one for each processor)")
	flags.BoolVar(&p.JSON, "json", false, "print a summary as one JSON object at exit")
	flags.BoolVar(&p.syncTest, "sync-test", false, "roll back and repeat every tick, and fail if it comes out differently")
	flags.BoolVar(&p.checked, "checked", false, "fail if a system uses what it did not declare, and point out those that always allocate")
	flags.BoolVar(&p.printSchedule, "print-schedule", false, "print the systems in order, with their reads and writes, and exit")
	flags.Func("config", "read settings and key bindings from the TOML `FILE`", cli.FileName(&p.configPath))
	flags.BoolVar(&p.printConfig, "print-config", false, "print the settings as TOML, and exit")

	for _, f := range p.Features {
		if f.Flags != nil {
			f.Flags(flags)
		}
	}

	p.addGameFlags()
}

// addGameFlags lets the game declare its flags. They replace any of the launcher's that are not reserved.
func (p *Program) addGameFlags() {
	ofLauncher := p.flags.FlagSet
	all := flag.NewFlagSet(p.Game.Name, flag.ContinueOnError)
	p.flags.FlagSet = all
	ofLauncher.VisitAll(func(f *flag.Flag) {
		if slices.Contains(reservedFlags, f.Name) {
			all.Var(f.Value, f.Name, f.Usage)
		}
	})

	// The game binds its flags to the fields of this settings struct.
	p.bound = p.Game.Defaults()
	p.Game.Flags(all, p.bound)

	ofLauncher.VisitAll(func(f *flag.Flag) {
		switch {
		case slices.Contains(reservedFlags, f.Name):
		case all.Lookup(f.Name) == nil:
			all.Var(f.Value, f.Name, f.Usage)
		default:
			p.flags.ceded = append(p.flags.ceded, f.Name)
			delete(p.flags.absent, f.Name)
		}
	})
}

// Given reports whether the command line has one of the launcher's flags. It lets one feature refuse the flag of another.
func (p *Program) Given(name string) (given bool) {
	p.flags.Visit(func(f *flag.Flag) { given = given || f.Name == name })
	return given && !slices.Contains(p.flags.ceded, name)
}

func (p *Program) printHelp() {
	// Start with a new set. launch has had cli.ReadInDecimal replace the values of the old set's integer flags, to stop
	// 010 being read as octal, and package flag cannot describe those values.
	p.declareFlags()
	fmt.Fprintf(p.Stdout, "Usage: %s [flags]\n\n", p.Game.Name)
	p.flags.SetOutput(p.Stdout)
	p.flags.PrintDefaults()
}
