package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/colonnade-engine/colonnade/games/internal/dev"
)

// hangUp is SIGHUP, for which package syscall has no name on js.
const hangUp = syscall.Signal(1)

var devCommand = command{
	name:      "dev",
	arguments: "[-tags LIST] [PACKAGE] [THE GAME'S FLAGS]",
	summary:   "Play a game, and carry its world into the new program after each edit",
	declare:   declareDev,
	arrange:   endOwnFlags,
}

func declareDev(flags *flag.FlagSet) action {
	o := dev.Options{Typed: os.Stdin}
	flags.StringVar(&o.Tags, "tags", "", "a `list` of build tags")

	return func(ctx context.Context, args []string, stdout, stderr io.Writer) error {
		if !signal.Ignored(hangUp) { // nohup has asked for the session to go on
			var stop context.CancelFunc
			ctx, stop = signal.NotifyContext(ctx, hangUp)
			defer stop()
		}
		o.Package, o.Args = splitPackage(args)
		o.Stdout = stdout
		o.Stderr = stderr
		err := dev.Run(ctx, o)
		if refused, ok := errors.AsType[dev.RefusedError](err); ok && refused.Status == exitUsage {
			return usageError{err}
		}
		return err
	}
}

// endOwnFlags puts "--" before the first argument that is not dev's own, so that the game's flags need none.
func endOwnFlags(args []string) []string {
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(strings.Replace(args[i], "--", "-", 1), "=")
		switch {
		case args[i] == "--":
			return args
		case name == "-tags" && !hasValue:
			i++
		case name != "-tags" && name != "-h" && name != "-help":
			return slices.Insert(slices.Clone(args), i, "--")
		}
	}
	return args
}

// splitPackage parts the package, if there is one, from the game's flags.
func splitPackage(args []string) (pkg string, gameFlags []string) {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return ".", args
	}
	if len(args) > 1 && args[1] == "--" {
		return args[0], args[2:]
	}
	return args[0], args[1:]
}
