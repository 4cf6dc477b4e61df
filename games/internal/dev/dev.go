// Package dev is `colonnade dev`. It watches a game's source, builds it after each change, and has the running program
// hand its world over to the new one.
//
// This side, the supervisor, knows nothing of worlds, and imports none of the engine. The game's side is the launcher's
// feature reload, and package devproto is what the two share. A session is one run of the supervisor, in which any
// number of programs are built and started, one at a time.
package dev

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/games/internal/dev/internal/process"
	"github.com/colonnade-engine/colonnade/games/internal/devproto"
	"github.com/colonnade-engine/colonnade/games/internal/gobuild"
)

// settleTime is how long the files must stay unchanged before a build begins. Saving one may take several steps.
const settleTime = 30 * time.Millisecond

const (
	keyHelp  = "F12 repeats the last ten seconds, and Shift+F12 starts afresh"
	wordHelp = "type back, restart, go or quit"
)

// Options describe a session.
type Options struct {
	Dir     string   // where the go command and the game run; the working folder if empty
	Package string   // the game's main package
	Tags    string   // a list of build tags
	Args    []string // the game's flags

	Typed          io.Reader // lines that the user types
	Stdout, Stderr io.Writer // the game writes to them at the same time as the supervisor, so they should be files

	patience time.Duration // replaces usualPatience, in tests
}

// RefusedError says that the first program was turned away by its launcher, which has printed the reason.
type RefusedError struct{ Status int }

func (RefusedError) Error() string { return "the game could not start" }

// session is the supervisor's state. Only the goroutine of Run uses it.
type session struct {
	Options
	folder  *folder
	builder gobuild.Builder
	watcher *watcher

	edited   map[string]bool // the paths that have changed since the latest build began
	headers  headers
	mustList bool // the watcher's project may be out of date

	settled <-chan time.Time // fires when a build is due; nil unless the source has changed
	build   *build           // nil unless one is running
	program program          // the latest that was built; zero before the first
	problem string           // why the latest build failed, or ""

	game       *game // nil unless one is running
	everOpened bool  // some program has got as far as opening its files and its window
	over       bool  // the session is to end
}

// Run supervises a game until that quits, or ctx is cancelled. It leaves no process and no file behind.
func Run(ctx context.Context, o Options) error {
	if err := process.Init(); err != nil {
		return err
	}
	ctx, cancel := process.WhileStartersLive(ctx)
	defer cancel()

	folder, err := newFolder()
	if err != nil {
		return err
	}
	defer folder.remove()
	watcher, err := newWatcher(folder.path)
	if err != nil {
		return err
	}
	defer watcher.close()

	s := &session{Options: o, folder: folder, watcher: watcher, edited: map[string]bool{}, headers: headers{}}
	s.builder = gobuild.Builder{Dir: o.Dir, Tags: o.Tags, Progress: o.Stderr, NoBuildID: true}
	err = s.run(ctx)
	if ctx.Err() != nil {
		err = nil // being stopped is no failure, whatever it has cut short
	}
	cancel()
	s.stopAll(ctx)
	return err
}

func (s *session) run(ctx context.Context) error {
	found, err := s.list(ctx)
	if err != nil {
		return err
	}
	if err := found.check(); err != nil {
		return err
	}
	if err := s.watcher.watch(found); err != nil {
		return err
	}
	s.say("watching %s", strings.Join(found.roots, " and "))
	s.say("%s; or %s here", keyHelp, wordHelp)

	typed := readLines(ctx, s.Typed)
	s.startBuild(ctx)
	for err == nil && !s.over {
		err = s.handleNext(ctx, typed)
	}
	return err
}

// handleNext waits for something to happen, and deals with it.
func (s *session) handleNext(ctx context.Context, typed <-chan string) error {
	select {
	case <-ctx.Done():
		s.over = true
	case event := <-s.watcher.files.Events:
		changed, err := s.watcher.handle(event, s.liveAssets)
		if err != nil {
			s.say("warning: %v", err)
		}
		if changed {
			s.edited[event.Name] = true
			s.noteChange()
		}
	case err := <-s.watcher.files.Errors:
		s.say("warning: some changes may have been missed: %v", err)
		s.mustList = true
		clear(s.headers)
		s.noteChange()
	case <-s.buildIsDue():
		s.startBuild(ctx)
	case result := <-s.build.finished():
		return s.finishBuild(ctx, result)
	case <-s.game.exited():
		return s.afterExit(s.endGame())
	case line := <-typed:
		return s.obey(ctx, line)
	}
	return nil
}

// noteChange plans a build, and gives up the one that is running.
func (s *session) noteChange() {
	s.settled = time.After(settleTime)
	// A first build may spend minutes on one of the engine's imports, and would have to begin that again.
	if s.build != nil && s.program.path != "" {
		s.build.cancel()
	}
}

// buildIsDue returns a channel that fires when a build should begin, which is not before the last one has ended.
func (s *session) buildIsDue() <-chan time.Time {
	if s.build != nil {
		return nil
	}
	return s.settled
}

// finishBuild starts the program that has been built, or says why there is none.
func (s *session) finishBuild(ctx context.Context, result buildResult) error {
	s.build = nil
	if result.project != nil {
		if err := s.watcher.watch(result.project); err != nil {
			s.say("warning: %v", err)
		}
	}
	if s.settled != nil || ctx.Err() != nil { // the result is out of date, or not wanted
		result.program.remove()
		return nil
	}
	s.mustList = result.project == nil
	if result.err != nil {
		s.say("the build failed; %s\n%v", s.meanwhile(), result.err)
		s.setProblem(result.err.Error())
		return nil
	}

	s.setProblem("")
	if s.game != nil && result.program.digest == s.program.digest {
		s.say("the program is the same, so the game plays on")
		result.program.remove()
		return nil
	}
	s.say("built in %.1f s", result.took.Seconds())
	defer s.program.remove() // the old one, which Windows lets go only once it has exited
	s.program = result.program
	return s.replaceGame(ctx, "")
}

// meanwhile says what happens until a failed build is mended.
func (s *session) meanwhile() string {
	if s.game != nil {
		return "the old game plays on"
	}
	return "waiting for an edit"
}

func (s *session) setProblem(text string) {
	s.problem = text
	if s.game != nil {
		s.game.show(text)
	}
}

// obey carries out a typed line.
func (s *session) obey(ctx context.Context, line string) error {
	word := strings.ToLower(strings.TrimSpace(line))
	isRestart := word == "restart" || word == "r"
	isBack := word == "back" || word == "b"
	isGo := word == "go" || word == "g"
	switch {
	case word == "":
	case word == "quit" || word == "q":
		s.over = true
	case !isRestart && !isBack && !isGo:
		s.say("%.40q means nothing here; %s", word, wordHelp)
	case s.program.path == "":
		s.say("no program has been built yet")
	case isRestart:
		return s.replaceGame(ctx, devproto.Afresh)
	case isBack && s.game == nil:
		return s.startGame(devproto.Back)
	case isBack:
		s.game.send(devproto.Order{Verb: devproto.Back})
	case s.game == nil:
		return s.startGame("")
	default:
		s.game.send(devproto.Order{Verb: devproto.Resume})
	}
	return nil
}

// stopAll ends the build and the game. ctx has been cancelled.
func (s *session) stopAll(ctx context.Context) {
	if s.build != nil {
		<-s.build.finished()
	}
	if s.game != nil {
		s.stopGame(ctx, devproto.Quit)
	}
}

func (s *session) say(format string, args ...any) {
	fmt.Fprintf(s.Stderr, "colonnade: %s\n", fmt.Sprintf(format, args...))
}

// readLines delivers what is typed. The end of that ends nothing, since there may be no terminal at all.
func readLines(ctx context.Context, typed io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		for scanner := bufio.NewScanner(typed); scanner.Scan(); {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

// removeQuietly removes something in the session's folder. What cannot go now goes with that folder.
func removeQuietly(path string) { _ = os.RemoveAll(path) }
