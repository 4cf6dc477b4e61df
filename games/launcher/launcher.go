// Package launcher turns a game into a program.
//
// The smallest game calls [Play]. A larger one describes itself in a [Game], and calls [Main]. The
// launcher supplies the flags, the settings file, the window and its loop,
// headless runs, saves, replays, network play, screenshots, profiles and the summary.
// A test runs the whole program with [Run], or steps the app that [NewApp] builds.
//
// A game has a simulation, which advances in fixed ticks, and a presentation, which draws it and takes input. A
// headless run has no window. A seat is one player's place in the simulation. The summary is the report that is
// printed when a run ends.
//
// Results go to standard output, and progress and errors to standard error. Bad flags, settings and files are rejected
// before the first tick where possible, with a message of one line.
package launcher

import (
	"context"
	"flag"
	"io"
	"io/fs"
	"os"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/input"
)

// Game describes a game whose settings are the struct S. A game without any
// uses struct{}, or [Play]. Only Name and Simulate are needed.
type Game[S any] struct {
	Name  string // in messages and in the summary
	Title string // of the window; Name if empty

	// Assets holds the game's images, fonts, sounds, shaders and data files, as an embed.FS or an os.DirFS does.
	// Simulate can read it, and files that change are reloaded. Once Simulate has returned, it hides what that
	// has mounted. In place of an embed.FS, or an fs.Sub of one, a program that runs where it was built reads
	// its source folder, unless it was built with -trimpath.
	Assets fs.FS

	// Defaults returns the settings that hold where neither file nor flag says
	// otherwise. Fields take go-toml's `toml` and `comment` tags.
	Defaults func() S
	// Flags declares the game's own flags, bound to fields of settings. Those
	// given override the file. Each may be parsed more than once. An IntVar is
	// read in decimal, as the launcher's numbers are, so 010 is ten.
	Flags func(flags *flag.FlagSet, settings *S)
	// Validate refuses settings that the game cannot use. With an error from
	// [InRange] or [Invalid], the message names the line or the flag at fault.
	// Limits in the settings' tags, such as `colonnade:"limits=1,4"`, are checked first.
	Validate func(settings *S) error
	// Setup chooses the window's size and the tick rate, from settings that are valid.
	Setup func(settings S) Setup

	// Simulate builds the simulation. If headless is set, computer players must take every seat.
	// For -load and -replay, both arguments are as they were when the file was made. In network play
	// the settings are the host's, and headless is false.
	Simulate func(app *engine.App, settings S, headless bool)
	// Present builds the presentation, once input, render, the GUI, assets and audio are installed.
	// It is skipped under -headless, except for a screenshot or the inspector's scene. The player's own settings are the presentation's
	// resource of type S, which a menu may change; see [Keep]. They need not be those that Simulate got.
	Present func(app *engine.App)

	// Seats returns how many can play, so that -host refuses more. Nil means any number.
	Seats func(settings S) int

	// Over reports whether the match has ended. It is called between the ticks of a headless run without -ticks. If it
	// is nil, such a run is refused. In network play it is called after every tick, so that no match ends on input that
	// was only predicted.
	Over func(app *engine.App) bool
	// Result returns the summary's result, for encoding/json. Without -json it is
	// printed by its String method, if it has one.
	Result func(app *engine.App) any
}

// Setup is what must be known before the app and its window are made.
type Setup struct {
	Width, Height int // of the window, in points; 1280×720 if zero
	TickRate      int // ticks a second, up to 1,000; 60 if zero

	QuickSave, QuickLoad []input.Key // F3 and F4 if nil; none if empty
}

// Exiting is sent once in the presentation when a run ends without an error, however
// it was stopped. One more Draw phase follows, which is neither shown nor in the
// screenshot, so it is the time to take things down. What must happen after a
// failure too belongs in [engine.System.OnExit].
type Exiting struct{}

// Main runs the game with the process's arguments, and exits. Call it from the main goroutine.
// Ctrl-C, SIGTERM and SIGHUP end the run as quitting does. Another Ctrl-C, a second or more later, kills it.
// In a browser, leaving the page ends the run, and the page's address can give flags; see docs/browser.md.
func Main[S any](game Game[S]) { runAndExit(untyped(game, "Main")) }

// Run is [Main] for tests. It takes the arguments after the program's name, and
// returns the exit status: 0 for success, 1 for failure and 2 for bad usage.
// Cancelling ctx is like Ctrl-C. Kept settings and scores are neither read nor written.
func Run[S any](ctx context.Context, game Game[S], args []string, stdout, stderr io.Writer) int {
	return newProgram(untyped(game, "Run"), args, stdout, stderr).Launch(ctx)
}

// NewApp builds the game's app for a test to step, with its simulation and its presentation, as a run in a
// window would with the default settings. For others, replace Defaults. The app has not started.
//
// It opens no window and no sound card, and watches no files. [Save], [Keep] and the other requests are ignored.
// A TickRate of zero stands for the game's.
func NewApp[S any](game Game[S], o engine.Options) *engine.App {
	return untyped(game, "NewApp").NewApp(o)
}

// runAndExit runs a game that untyped has stripped of its type parameter, and exits with the run's status.
func runAndExit(game *core.Game) {
	program := newProgram(game, os.Args[1:], os.Stdout, os.Stderr)
	program.Personal = true // a player started it, so it uses the settings and scores in the user's configuration folder
	program.Link = link()
	os.Exit(program.Launch(untilInterrupted()))
}

func newProgram(game *core.Game, args []string, stdout, stderr io.Writer) *core.Program {
	return &core.Program{Game: game, Platform: newPlatform(game.Name), Features: features(), Args: args, Stdout: stdout, Stderr: stderr}
}
