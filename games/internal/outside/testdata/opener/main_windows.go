// Opener starts a Windows program as a person would, with no pipes, and prints what that person would read.
//
//	opener click PROGRAM ARGS...      as Explorer does; it prints the text of a message box, and dismisses it
//	opener terminal PROGRAM ARGS...   in a console; it prints what is on the console at the end
//	opener ctrl-c PROGRAM ARGS...     the same, and it presses Ctrl-C once the program has printed something
//
// It exits with the program's status. Build it with -H=windowsgui, so that it has no console of its own.
package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32 = windows.NewLazySystemDLL("kernel32.dll")
	user32   = windows.NewLazySystemDLL("user32.dll")
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	mode := os.Args[1]
	var console windows.Handle
	if mode != "click" {
		console = openConsole()
	}

	var child windows.ProcessInformation
	startup := windows.StartupInfo{Flags: windows.STARTF_USESTDHANDLES} // and they are all null
	startup.Cb = uint32(unsafe.Sizeof(startup))
	line := windows.StringToUTF16Ptr(windows.ComposeCommandLine(os.Args[2:]))
	// Windows hands no console down to a GUI program. Wine does, unless the program is detached.
	check(windows.CreateProcess(nil, line, nil, nil, false, windows.DETACHED_PROCESS, nil, nil, &startup, &child))

	for running(child.Process) {
		switch {
		case mode == "click":
			dismissBox()
		case mode == "ctrl-c" && textOf(console) != "":
			check(windows.GenerateConsoleCtrlEvent(windows.CTRL_C_EVENT, 0))
			mode = "terminal"
		}
	}
	if console != 0 {
		fmt.Println(textOf(console))
	}
	var status uint32
	check(windows.GetExitCodeProcess(child.Process, &status))
	os.Exit(int(status))
}

func running(process windows.Handle) bool {
	event, err := windows.WaitForSingleObject(process, uint32((50 * time.Millisecond).Milliseconds()))
	check(err)
	return event != windows.WAIT_OBJECT_0
}

// openConsole makes a console whose Ctrl-C this program survives.
func openConsole() windows.Handle {
	made, _, err := kernel32.NewProc("AllocConsole").Call()
	if made == 0 {
		panic(err)
	}
	handled := func(uintptr) uintptr { return 1 }
	_, _, _ = kernel32.NewProc("SetConsoleCtrlHandler").Call(syscall.NewCallback(handled), 1)
	console, err := windows.Open("CONOUT$", os.O_RDWR, 0)
	check(err)
	return console
}

// textOf returns a console's characters. Its rows are joined, so that a line that was wrapped is whole.
func textOf(console windows.Handle) string {
	var text [8000]uint16
	var n uint32
	_, _, _ = kernel32.NewProc("ReadConsoleOutputCharacterW").Call(
		uintptr(console), uintptr(unsafe.Pointer(&text[0])), uintptr(len(text)), 0, uintptr(unsafe.Pointer(&n)))
	return strings.Join(strings.Fields(windows.UTF16ToString(text[:n])), " ")
}

// dismissBox prints the text of the message box that is showing, if any, and closes it.
func dismissBox() {
	const (
		dialogClass = 0x8002
		textControl = 0xffff
		wmClose     = 0x0010
	)
	box, _, _ := user32.NewProc("FindWindowW").Call(dialogClass, 0)
	if box == 0 || !windows.IsWindowVisible(windows.HWND(box)) {
		return
	}
	var text [8000]uint16
	_, _, _ = user32.NewProc("GetDlgItemTextW").Call(box, textControl, uintptr(unsafe.Pointer(&text[0])), uintptr(len(text)))
	fmt.Println("box:", windows.UTF16ToString(text[:]))
	_, _, _ = user32.NewProc("SendMessageW").Call(box, wmClose, 0, 0)
}
