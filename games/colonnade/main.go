// Colonnade is the command for people who make games.
//
//	go tool colonnade new FOLDER      start a game, in a new module
//	go tool colonnade dev [FLAGS]     play it, and keep playing through each edit
//	go tool colonnade warm [FLAGS]    compile what a game imports
//	go tool colonnade dist [FLAGS]    pack a game for players
//
// A module from `make new` has it as a tool. It imports nothing that needs cgo, so that it builds in seconds.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
)

// Exit statuses.
const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// command is one of the words that can follow "colonnade".
type command struct {
	name, arguments, summary string
	// declare adds the command's flags, and returns what to run once they have been parsed.
	declare func(flags *flag.FlagSet) action
	// arrange, if set, rewrites the arguments before the flags are parsed.
	arrange func(args []string) []string
}

// action runs a command, with the arguments after its flags. Results go to stdout, and progress to stderr.
type action func(ctx context.Context, args []string, stdout, stderr io.Writer) error

var commands = []command{newCommand, devCommand, warmCommand, distCommand}

// usageError is a mistake in the command line.
type usageError struct{ error }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// run returns the exit status.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		printCommands(stderr)
		return exitUsage
	}
	err := dispatch(ctx, args[0], args[1:], stdout, stderr)
	if err == nil {
		return exitSuccess
	}
	fmt.Fprintln(stderr, "colonnade:", err)
	if _, ok := errors.AsType[usageError](err); ok {
		return exitUsage
	}
	return exitFailure
}

func dispatch(ctx context.Context, name string, args []string, stdout, stderr io.Writer) error {
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, name) {
		if len(args) > 0 {
			return dispatch(ctx, args[0], []string{"-help"}, stdout, stderr)
		}
		printCommands(stdout)
		return nil
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == name })
	if i < 0 {
		return usageError{fmt.Errorf("there is no command %q; colonnade help lists them", name)}
	}
	c := commands[i]

	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard) // an error is printed once, by run
	act := c.declare(flags)
	if c.arrange != nil {
		args = c.arrange(args)
	}
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprintf(stdout, "usage: colonnade %s %s\n\n%s.\n\n", c.name, c.arguments, c.summary)
		flags.SetOutput(stdout)
		flags.PrintDefaults()
		return nil
	case err != nil:
		return usageError{fmt.Errorf("%w; colonnade help %s lists the flags", err, c.name)}
	}
	return act(ctx, flags.Args(), stdout, stderr)
}

func printCommands(to io.Writer) {
	fmt.Fprint(to, "usage: colonnade COMMAND [ARGUMENTS]\n\n")
	for _, c := range commands {
		fmt.Fprintf(to, "  %-5s %s\n", c.name, c.summary)
	}
	fmt.Fprint(to, "\ncolonnade help COMMAND lists a command's flags.\n")
}
