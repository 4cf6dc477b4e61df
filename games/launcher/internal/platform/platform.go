// Package platform says what the launcher needs from the machine that it runs on: a window, sound,
// a loop of frames, and files. Package desktop supplies them on Linux, macOS and Windows, package browser in a web
// page, and package node for the same build under Node.
package platform

import (
	"errors"
	"image"
	"io"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

// Platform is one kind of machine.
type Platform interface {
	Files

	// OpenWindow opens a window that shows the app's frames and gives the app its input.
	// If there is nowhere to show one, its error matches [ErrNoDisplay].
	OpenWindow(app *engine.App, options WindowOptions) (Window, error)

	// InstallSound adds the systems that send the app's sound to the speakers.
	InstallSound(app *engine.App)

	// Loop calls frame again and again, at the rate that frame asks for, until frame is done.
	Loop(frame Frame)
}

// Suspender is a platform whose Loop may stop for a long time, as in a hidden tab.
type Suspender interface {
	// OnSuspend sets the function that Loop calls, between frames, when it stops.
	OnSuspend(suspended func())
}

// Frame runs one frame. It returns how many frames a second it wants, and whether this was the last.
type Frame func() (rate int, done bool)

// ErrNoDisplay means that only an offscreen window can be opened.
var ErrNoDisplay = errors.New("no display")

// ErrForbidden means that no file can be kept at all, as opposed to one that is at fault.
var ErrForbidden = errors.New("the browser forbids this page to store anything; allow it to keep site data")

// WindowOptions describes a window.
type WindowOptions struct {
	Title         string
	Width, Height int  // in points; the platform's choice if zero
	Offscreen     bool // draw only for a screenshot
}

// Window shows an app's frames.
type Window interface {
	Poll()            // hands the waiting input to the app
	Present() error   // shows the app's last Draw phase
	RefreshRate() int // the display's, in frames a second
	Minimized() bool
	Screenshot() (*image.NRGBA, error)
	DrawCalls() int          // of the latest Present or Screenshot
	SwapTime() time.Duration // the part of the latest Present that waited for the driver and the display
	Close()
}

// SleepingLoop is [Platform.Loop] for a platform on which a program may sleep between frames.
func SleepingLoop(frame Frame) {
	due := time.Now()
	for {
		rate, done := frame()
		if done {
			return
		}

		due = due.Add(time.Second / time.Duration(rate))
		if wait := time.Until(due); wait > 0 {
			time.Sleep(wait)
		} else {
			due = time.Now() // a late frame is not made up for with a burst
		}
	}
}

// MaxSettingsSize is the size in bytes of the largest settings file. Of a larger file,
// [Files] reads one byte more than this, so that the caller can refuse it.
const MaxSettingsSize = 1 << 20

// Files is where a run reads and writes. A run is one play of a game by the launcher, and runs of other processes may
// use the same files.
type Files interface {
	KeptFiles

	// ReadSettings reads the file of -config. That may be a pipe, which can be read only once.
	ReadSettings(path string) ([]byte, error)

	// OpenInput opens a file that is read in any order, such as a replay.
	OpenInput(path string) (file Input, size int64, err error)

	// OpenOutput opens a file for writing, and leaves its contents until the first write. It refuses a
	// file that another run is writing, or that would overwrite a save or a file in others, which
	// lists those that this run already uses. The caller closes the output even after an error, unless it is nil.
	OpenOutput(file File, others []File) (Output, error)

	// CheckTogether rejects files that are each fine alone, but not in one run. Call it after opening the outputs.
	CheckTogether(files []File) error

	// Folder returns the game's own folder among the user's configuration. It may not exist yet.
	Folder(game string) (string, error)
}

// KeptFiles holds the small files that last from one run to the next, such as the player's settings.
type KeptFiles interface {
	// ReadKept returns a file's contents, which are empty until the first update.
	ReadKept(path string) ([]byte, error)

	// UpdateKept replaces a file, whole or not at all, with what change makes of its contents.
	// No other run updates the file meanwhile.
	UpdateKept(path string, change func(old []byte) ([]byte, error)) error
}

// File is a file that a flag names.
type File struct {
	Flag, Path string

	// Database is set for a save file, which SQLite reads and writes by itself. Several flags
	// may name one database, and several runs may write it.
	Database bool
	Written  bool // the run writes the file, rather than reads it
}

// Input is a file that is open for reading.
type Input interface {
	io.ReaderAt
	io.Closer
}

// Output is a file that is open for writing. The first write replaces the old contents, which
// stay if that write fails. Close returns the first failure of any write.
type Output interface {
	io.WriteCloser

	// Hurry makes writes give up soon if they are stuck, as on a pipe that nothing reads. Any goroutine may call it.
	Hurry()

	// Unlock releases the lock that OpenOutput took. On some systems that lock would block SQLite's own.
	Unlock()
}
