package launcher

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/save"
)

const maxWorkers = 1024

// options are the flags that every game has.
type options struct {
	headless, json, printConfig, syncTest bool
	checked, stats, printSchedule         bool
	ticks, seed, workers                  number
	config, load, replay, slot            string
	inspect                               string
	screenshot, cpuProfile, memProfile    output
	trace, save, record                   output
	networkFlags
}

func (o *options) declare(flags *flag.FlagSet) {
	o.ticks.most, o.seed.most = math.MaxUint64, math.MaxUint64
	o.workers.least = 1
	o.workers.most = maxWorkers

	flags.BoolVar(&o.headless, "headless", false, "run without a window, as fast as possible; computer players take every seat")
	flags.Var(&o.ticks, "ticks", "stop when the tick counter reaches `N` (default: a headless run ends with the match)")
	flags.Var(&o.seed, "seed", "seed the random numbers with `N` (default: a fresh seed, which is reported)")
	flags.Var(&o.workers, "workers", "use `N` workers (default: one for each processor)")
	flags.BoolVar(&o.json, "json", false, "print a summary as one JSON object at exit")
	flags.BoolVar(&o.syncTest, "sync-test", false, "roll back and repeat every tick, and fail if it comes out differently")
	flags.BoolVar(&o.checked, "checked", false, "fail if a system uses what it did not declare, and point out those that always allocate")
	flags.BoolVar(&o.stats, "stats", false, "print the time of each system on standard error at exit")
	flags.BoolVar(&o.printSchedule, "print-schedule", false, "print the systems in order, with their reads and writes, and exit")
	flags.Func("config", "read settings and key bindings from the TOML `FILE`", fileName(&o.config))
	flags.BoolVar(&o.printConfig, "print-config", false, "print the settings as TOML, and exit")
	o.save.declare(flags, "save", "save the game to `FILE` at exit, and keep quick saves there")
	flags.Func("load", "start from a save in `FILE`, with its seed and settings", fileName(&o.load))
	flags.StringVar(&o.slot, "slot", "", "the `NAME` of the slot for -save and -load (default: save to \"last\", load the latest)")
	o.record.declare(flags, "record", "record a replay in `FILE`")
	flags.Func("replay", "play the replay in `FILE`, with its seed and settings", fileName(&o.replay))
	o.declareNetwork(flags)
	o.declareInspect(flags)
	o.screenshot.declare(flags, "screenshot", "write the last frame to `FILE` as PNG")
	o.cpuProfile.declare(flags, "cpuprofile", "write a CPU profile to `FILE`")
	o.memProfile.declare(flags, "memprofile", "write an allocation profile to `FILE`")
	o.trace.declare(flags, "trace", "write an execution trace to `FILE`")
}

func (o *options) outputs() []*output {
	return []*output{&o.screenshot, &o.cpuProfile, &o.memProfile, &o.trace, &o.save, &o.record}
}

// inputs gives the files that are read, by flag.
func (o *options) inputs() map[string]string {
	return map[string]string{"config": o.config, "load": o.load, "replay": o.replay}
}

// check refuses flags that do not go together.
func (o *options) check() error {
	switch {
	case o.load != "" && o.replay != "":
		return usagef("-load and -replay each bring a game of their own; give one of them")
	case o.load != "" && o.seed.given:
		return usagef("-load brings its own seed; drop -seed")
	case o.replay != "" && o.seed.given:
		return usagef("-replay brings its own seed; drop -seed")
	case o.slot != "" && o.load == "" && !o.save.wanted():
		return usagef("-slot needs -save or -load")
	}
	if err := save.CheckName(o.slot); o.slot != "" && err != nil {
		return usagef("-slot: %w", err)
	}
	return o.checkNetwork()
}

// freshSeed is short enough to type, and exact in readers of JSON that use float64.
func freshSeed() uint64 { return rand.Uint64N(1e9) }

// number is a flag that knows its range and whether it was given. It is always
// decimal, where package flag would read a seed of 010 as 8.
type number struct {
	value, least, most uint64
	given              bool
}

func (n *number) String() string { return "" }

func (n *number) Set(text string) error {
	value, err := strconv.ParseUint(text, 10, 64)
	if err != nil || value < n.least || value > n.most {
		return fmt.Errorf("must be a whole number from %d to %d", n.least, n.most)
	}
	n.value = value
	n.given = true
	return nil
}

// readInDecimal has a game's IntVar flags read as the launcher's own numbers are. Their values
// stay pointers to their variables, which [flagOf] needs.
func readInDecimal(flags *flag.FlagSet) {
	var sample flag.FlagSet
	sample.Int("n", 0, "")
	intValue := reflect.TypeOf(sample.Lookup("n").Value)
	flags.VisitAll(func(f *flag.Flag) {
		if v := reflect.ValueOf(f.Value); v.Type() == intValue && v.CanConvert(reflect.TypeFor[*whole]()) {
			f.Value = v.Convert(reflect.TypeFor[*whole]()).Interface().(*whole)
		}
	})
}

type whole int

func (w *whole) String() string { return strconv.Itoa(int(*w)) }

func (w *whole) Set(text string) error {
	n, err := strconv.Atoi(strings.ReplaceAll(text, "_", ""))
	if errors.Is(err, strconv.ErrRange) {
		return errors.New("has too many digits")
	} else if err != nil {
		return errors.New("must be a whole number, in plain digits")
	}
	*w = whole(n)
	return nil
}

// fileName refuses to take the next flag for the name of a file.
func fileName(path *string) func(string) error {
	return func(text string) error {
		if text == "" || strings.HasPrefix(text, "-") {
			return errors.New("must be the name of a file")
		}
		*path = text
		return nil
	}
}

// parse returns [flag.ErrHelp] or a usageError.
func parse(flags *flag.FlagSet, args []string) error {
	flags.SetOutput(io.Discard) // it would print every flag after each mistake
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return err
	case err != nil:
		return usagef("%w; -h lists the flags", err)
	case flags.NArg() > 0:
		return usagef("unexpected argument %q; -h lists the flags", flags.Arg(0))
	}
	return nil
}

func printHelp(flags *flag.FlagSet, w io.Writer) {
	fmt.Fprintf(w, "Usage: %s [flags]\n\n", flags.Name())
	flags.SetOutput(w)
	flags.PrintDefaults()
}
