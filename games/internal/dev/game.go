package dev

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/games/internal/dev/internal/process"
	"github.com/colonnade-engine/colonnade/games/internal/devproto"
)

// This file starts and stops the game's programs, and decides what an exit means for the session.

const (
	// usualPatience is how long a game has to heed an order to stop, before it counts as hung.
	usualPatience = 5 * time.Second
	// storeTime is how long it then has to store its world.
	storeTime = time.Minute

	// shownLines and shownWidth limit what is drawn over the game. The terminal has the rest.
	shownLines = 8
	shownWidth = 200

	maxWaitingOrders = 64
)

// The launcher's exit statuses. A panic outside the systems gives exitUsage too.
const (
	exitFailure = 1
	exitUsage   = 2
)

// game is a program that has been started.
type game struct {
	cmd    *exec.Cmd
	group  *process.Group
	orders chan devproto.Order
	done   chan struct{} // closed when the process has exited
}

// exit is how a program has ended.
type exit struct {
	devproto.Report
	state *os.ProcessState
}

// exited is closed when the process has exited. For a nil game it never is.
func (g *game) exited() <-chan struct{} {
	if g == nil {
		return nil
	}
	return g.done
}

// send never waits. A program that has left so many orders unread will not obey another.
func (g *game) send(order devproto.Order) {
	select {
	case g.orders <- order:
	default:
	}
}

// show has the start of a failed build's output drawn over the game, or for "" takes that away.
func (g *game) show(problem string) {
	var lines []string
	for line := range strings.Lines(problem) {
		if !strings.HasPrefix(line, "# ") { // the name of a package, which the files' names make plain
			lines = append(lines, fmt.Sprintf("%.*s", shownWidth, strings.TrimSpace(line)))
		}
	}
	if len(lines) > shownLines {
		lines = append(lines[:shownLines], "…")
	}
	g.send(devproto.Order{Verb: devproto.Show, Text: strings.Join(lines, "\n")})
}

func (g *game) writeOrders(to io.Writer) {
	encoder := json.NewEncoder(to)
	for {
		select {
		case order := <-g.orders:
			_ = encoder.Encode(order) // it fails if the game has exited, which is noticed elsewhere
		case <-g.done:
			return
		}
	}
}

// startGame starts the latest program. first is what that should do before it plays.
func (s *session) startGame(first devproto.Verb) error {
	start, err := json.Marshal(devproto.Start{Folder: s.folder.path, First: first})
	if err != nil {
		return err
	}
	removeQuietly(devproto.ReportPath(s.folder.path))
	group, err := process.NewGroup()
	if err != nil {
		return err
	}

	cmd := exec.Command(s.program.path, s.Args...)
	cmd.Dir = s.Dir
	cmd.Env = append(cmd.Environ(), devproto.Variable+"="+string(start))
	cmd.Stdout = s.Stdout
	cmd.Stderr = s.Stderr
	group.Add(cmd)
	orders, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		group.Kill()
		return fmt.Errorf("cannot start the game: %w", err)
	}

	started := &game{cmd: cmd, group: group, orders: make(chan devproto.Order, maxWaitingOrders), done: make(chan struct{})}
	go started.writeOrders(orders)
	go func() {
		defer close(started.done)
		_ = cmd.Wait() // endGame reads the status
	}()
	started.show(s.problem)
	s.game = started
	return nil
}

// replaceGame has the running game, if there is one, hand over to the latest program.
func (s *session) replaceGame(ctx context.Context, first devproto.Verb) error {
	if s.game != nil {
		ended := s.stopGame(ctx, devproto.HandOver)
		if ended.Ending == devproto.Afresh { // its key came first
			first = devproto.Afresh
		}
		s.over = ctx.Err() != nil || ended.Ending == devproto.Quit
	}
	if s.over {
		return nil
	}
	return s.startGame(first)
}

// stopGame gives the game an order that ends it, and waits for that. It kills one that takes too long.
func (s *session) stopGame(ctx context.Context, verb devproto.Verb) exit {
	patience := usualPatience
	if s.patience > 0 {
		patience = s.patience
	}
	s.game.send(devproto.Order{Verb: verb})
	exited := s.game.wait(nil, patience)
	if !exited && s.report().Ending != "" {
		exited = s.game.wait(ctx.Done(), storeTime) || s.game.wait(nil, patience)
	}

	ended := s.endGame()
	switch {
	case exited:
	case ended.Stage == devproto.NotLaunched:
		s.say("the program never called launcher.Main or launcher.Play, so it was killed; any world from before it is kept")
	case verb == devproto.HandOver:
		s.say("the game did not answer, so it was killed; the latest world that it had stored is kept")
	default:
		s.say("the game did not answer, so it was killed")
	}
	return ended
}

// wait reports whether the game exits within a time, and before giveUp is closed.
func (g *game) wait(giveUp <-chan struct{}, limit time.Duration) bool {
	select {
	case <-g.done:
		return true
	case <-giveUp:
	case <-time.After(limit):
	}
	return false
}

// endGame kills the game if it is still running, and whatever it has started.
func (s *session) endGame() exit {
	ending := s.game
	s.game = nil
	_ = ending.cmd.Process.Kill() // it may have left its group, or have exited
	ending.group.Kill()
	<-ending.done
	ended := exit{Report: s.report(), state: ending.cmd.ProcessState}
	s.everOpened = s.everOpened || ended.Stage == devproto.Opened
	return ended
}

// afterExit decides how to go on after a game has ended by itself.
func (s *session) afterExit(ended exit) error {
	switch {
	case ended.Ending == devproto.Afresh:
		return s.startGame(devproto.Afresh)
	case ended.state.Success() && ended.Stage == devproto.NotLaunched:
		return fmt.Errorf("%s ended without calling launcher.Main or launcher.Play", s.watcher.project.programName())
	case ended.state.Success() && ended.Stage == devproto.Opened && ended.Ending == "":
		s.say("the game called os.Exit; the latest world that it had stored is kept for the next edit, or type go or quit")
	case ended.state.Success():
		s.over = true
	case ended.Ending == devproto.Quit:
		return fmt.Errorf("the game failed as it quit: %v", ended.state)
	case ended.wasRefused() && !s.everOpened:
		return RefusedError{Status: ended.state.ExitCode()}
	default:
		s.say("the game failed (%v); the last good world is kept for the next edit, or type back or restart", ended.state)
	}
	return nil
}

// wasRefused reports whether the launcher has objected to the flags, or could not open a file or the window.
func (e exit) wasRefused() bool {
	if e.Stage == devproto.Configured {
		return e.state.ExitCode() == exitFailure
	}
	return e.Stage == devproto.Launched && (e.state.ExitCode() == exitFailure || e.state.ExitCode() == exitUsage)
}

// report returns what the latest program has said of itself.
func (s *session) report() (report devproto.Report) {
	if err := devproto.Read(devproto.ReportPath(s.folder.path), &report); err != nil {
		s.say("warning: %v", err)
	}
	return report
}

// liveAssets returns the embedded files whose changes need no build. While no game runs, any of them may mend it.
func (s *session) liveAssets() devproto.LiveAssets {
	if s.game == nil {
		return devproto.LiveAssets{}
	}
	return s.report().Live
}
