package desktop

import (
	"context"
	"log"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// A packed game is what Windows calls a GUI program, so that a click opens no console beside it. Windows gives such a
// program no console even when it is started from one. This file joins the console of the program that started the
// game, if that has one. Standard output and error that lead to a pipe or a file are left alone.

var (
	kernel32              = windows.NewLazySystemDLL("kernel32.dll")
	attachConsole         = kernel32.NewProc("AttachConsole")
	setConsoleCtrlHandler = kernel32.NewProc("SetConsoleCtrlHandler")
)

// parentProcess is ATTACH_PARENT_PROCESS.
const parentProcess = uintptr(^uint32(0))

// joinedConsole is set before main begins, so that what a game prints before it calls the launcher is seen too.
var joinedConsole = joinConsole()

// joinConsole reports false if the parent has no console, or if this program already has its own.
func joinConsole() bool {
	hasStdout := leadsSomewhere(os.Stdout)
	hasStderr := leadsSomewhere(os.Stderr)
	attached, _, _ := attachConsole.Call(parentProcess)
	if !hasStdout || !hasStderr {
		printToConsole(!hasStdout, !hasStderr)
	}
	return attached != 0
}

// printToConsole leads standard output or error to the program's console, if it has one. That
// need not have been joined, since Wine hands a console down to a GUI program too.
func printToConsole(stdout, stderr bool) {
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		return
	}
	if stdout {
		os.Stdout = console
	}
	if stderr {
		os.Stderr = console
		log.SetOutput(console)
	}
	// The runtime asks Windows where to print a crash. If this fails, only that is lost.
	_ = windows.SetStdHandle(windows.STD_ERROR_HANDLE, windows.Handle(os.Stderr.Fd()))
}

func leadsSomewhere(file *os.File) bool {
	if file == nil {
		return false
	}
	kind, err := windows.GetFileType(windows.Handle(file.Fd()))
	return err == nil && kind != windows.FILE_TYPE_UNKNOWN
}

// untilConsoleEnds returns a context that Ctrl-C cancels, and so does closing a console that the game has joined.
// Package signal cannot tell of those, since joining a console removes the handler that the runtime has installed.
func untilConsoleEnds() context.Context {
	if !joinedConsole {
		return context.Background()
	}
	ctx, cancel := context.WithCancel(context.Background())
	var impatient atomic.Bool // the burst of the first Ctrl-C is over
	context.AfterFunc(ctx, func() { time.AfterFunc(signalBurst, func() { impatient.Store(true) }) })

	handler := func(event uintptr) (handled uintptr) {
		cancel()
		if event != windows.CTRL_C_EVENT && event != windows.CTRL_BREAK_EVENT {
			time.Sleep(time.Hour) // Windows ends the process as soon as this returns, and otherwise allows it some seconds to save
		}
		if impatient.Load() {
			return 0 // so Windows ends the process
		}
		return 1
	}
	_, _, _ = setConsoleCtrlHandler.Call(syscall.NewCallback(handler), 1) // if this fails, Ctrl-C kills the game
	return ctx
}

// NeedsAlerts implements [platform.Alerter].
func (Platform) NeedsAlerts() bool { return !leadsSomewhere(os.Stderr) }

// Alert implements [platform.Alerter]. It does without SDL, which may be what has failed.
func (Platform) Alert(title, text string) {
	wide := func(s string) *uint16 { return windows.StringToUTF16Ptr(strings.ReplaceAll(s, "\x00", " ")) }
	_, _ = windows.MessageBox(0, wide(text), wide(title), windows.MB_ICONERROR|windows.MB_SETFOREGROUND) // there is nowhere else to report to
}
