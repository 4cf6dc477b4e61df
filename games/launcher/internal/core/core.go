// Package core runs a game. It reads the flags and the settings, builds the app, runs the loop, and
// ends the run in a safe order.
//
// It knows nothing of the game's settings type, of the machine, or of what else a run can do. Package
// launcher hands it a [Game] without type parameters, a [platform.Platform], and a list of [Feature]
// values, such as saves and network play. A test keeps SDL, OpenGL, SQLite, QUIC and the inspector
// out of its imports.
//
// A [Run] is the life of one app. A program has one, and starts another whenever a menu hosts, joins or leaves a network match.
package core

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// Exit statuses.
const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// Program is a game with all that it needs to run. Launch it only once.
type Program struct {
	Game     *Game
	Platform platform.Platform
	Features []Feature

	Args           []string // those after the program's name
	Stdout, Stderr io.Writer

	// Personal allows the program to use the player's personal files: the settings and scores in the user's
	// configuration folder. launcher.Main and Play set it. launcher.Run, which tests call, leaves it false.
	Personal bool

	// Link holds the parameters of a web page's address. Those that are harmless are added to Args.
	Link map[string][]string

	Options // filled from Args

	flags  *Flags
	bound  Settings // the first run's settings; the game's own flags are bound to its fields
	config []byte   // the contents of the file of -config

	earlyErrors []string // the errors of files that were printed before the first tick
}

// Launch runs the program, prints its error if it has one, and returns the exit status.
// Cancelling ctx ends the run as quitting does.
func (p *Program) Launch(ctx context.Context) int {
	defer p.alertPanic()
	err := p.launch(ctx)
	if err == nil {
		return exitSuccess
	}

	fmt.Fprintf(p.Stderr, "%s: %v\n", p.Game.Name, p.withoutPrintedCause(err))
	p.alert(err.Error())
	if _, ok := errors.AsType[cli.UsageError](err); ok {
		return exitUsage
	}
	return exitFailure
}

// withoutPrintedCause returns the text of an error, less a cause that has been printed already. A data file that the game
// needs is reported at once, in case Simulate panics for lack of it, and is then the cause of the failure to start.
func (p *Program) withoutPrintedCause(err error) string {
	text := err.Error()
	for _, cause := range p.earlyErrors {
		text = strings.TrimSuffix(text, ": "+cause)
	}
	return text
}

func (p *Program) launch(ctx context.Context) error {
	p.declareFlags()
	if err := p.addLinkedFlags(); err != nil {
		return err
	}
	cli.ReadInDecimal(p.flags.FlagSet) // package flag would read 010 as octal
	err := cli.Parse(p.flags.FlagSet, p.Args)
	if errors.Is(err, flag.ErrHelp) {
		p.printHelp()
		return nil
	}
	if err != nil {
		return err
	}
	if err := p.refuseAbsentFlags(); err != nil {
		return err
	}

	r := p.newRun(ctx, p.bound)
	r.First = true
	// Each feature's Check hook rejects flags that do not go together.
	if err := r.each(func(f Feature) Hook { return f.Check }); err != nil {
		return err
	}
	if err := p.readConfig(); err != nil {
		return err
	}
	if err := p.configure(p.Game.Defaults()); err != nil {
		return err
	}

	// Nobody can close a headless run, so -ticks, the game or a feature such as a replay must end it.
	hasEnd := p.Ticks.Given || p.Game.Over != nil || r.HasOwnEnd
	switch {
	case p.printConfig:
		return r.withCleanup(r.printSettings)
	case p.printSchedule:
		return r.withCleanup(r.printSystems)
	case p.Headless && !hasEnd:
		return cli.Usagef("this game has no end, so -headless needs -ticks")
	}
	return p.runAll(r)
}

// runAll plays r and any runs that follow it. It prints the summary of the last.
func (p *Program) runAll(r *Run) error {
	defer p.closeFeatures()
	for {
		failure := r.withCleanup(r.run)
		if !r.IsFollowed(failure) { // no feature asks for another run, or the program was interrupted
			if failure != nil {
				return failure
			}
			return r.printSummary()
		}
		r = r.next(failure)
	}
}

func (p *Program) closeFeatures() {
	for _, f := range p.Features {
		if f.Close != nil {
			f.Close()
		}
	}
}
