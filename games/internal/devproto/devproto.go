// Package devproto is what `colonnade dev` and the game that it has started say to each other.
//
// The supervisor, package dev, describes the start in one environment variable, and then writes orders to the game's
// standard input, one JSON object to a line. The end of that input means that the supervisor has gone. The game
// answers with a report, which is a file in the session's folder. So no system needs to pass on a further descriptor.
package devproto

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Variable is the environment variable that holds a [Start] as JSON.
const Variable = "COLONNADE_DEV"

// Start is how one program of a session begins.
type Start struct {
	Folder string // the session's; it holds the report, and all that one program leaves to the next
	First  Verb   // Afresh, Back or nothing
}

// Verb is what an order asks for.
type Verb string

// The verbs.
const (
	HandOver Verb = "hand over" // store the world for the next program, and exit
	Quit     Verb = "quit"      // end as if the window had been closed
	Afresh   Verb = "afresh"    // drop the world, and begin with Startup
	Back     Verb = "back"      // go back ten seconds, and repeat their input
	Resume   Verb = "resume"    // end a pause that was carried over
	Show     Verb = "show"      // draw the order's text over the game, until the next Show
)

// Order is one line of the game's standard input.
type Order struct {
	Verb Verb
	Text string `json:",omitempty"`
}

// Stage is how far a program has come.
type Stage int

// The stages, in order.
const (
	NotLaunched Stage = iota // the program has not called the launcher
	Launched
	Configured // the launcher has accepted the flags and the settings
	Opened     // the files and the window are open
)

// Report is what a program has said of itself so far.
type Report struct {
	Stage  Stage
	Ending Verb // HandOver, Afresh or Quit, once the program has begun to obey it
	Live   LiveAssets
}

// LiveAssets describes the embedded files that a game reads from its source, and so reloads by itself.
type LiveAssets struct {
	Package  string   // the folder of the package that embeds them
	Patterns []string // as its go:embed lines have them
	Folder   string   // Package or a folder in it; the files outside are not live
}

// ReportPath returns the report's file in a session's folder.
func ReportPath(folder string) string { return filepath.Join(folder, "report.json") }

// Read decodes a JSON file into value, which it leaves as it is if there is no such file.
func Read(path string, value any) error {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, value); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Windows refuses to replace a file that another process is reading, so Write tries for a moment.
const (
	renameTries = 20
	renamePause = 5 * time.Millisecond
)

// Write replaces a file with value as JSON, whole or not at all.
func Write(path string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	draft := path + ".new"
	if err := os.WriteFile(draft, text, 0o600); err != nil {
		return err
	}
	for range renameTries {
		err = os.Rename(draft, path)
		if err == nil {
			break
		}
		time.Sleep(renamePause)
	}
	return err
}
