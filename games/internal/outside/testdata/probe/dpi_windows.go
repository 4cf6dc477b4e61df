package main

import "golang.org/x/sys/windows"

// dpiAwareness returns what Windows has been told: 0 if it must stretch the window, 1 if it must
// do so on all but the first display, and 2 if the game handles the density of each display.
func dpiAwareness() int {
	user32 := windows.NewLazySystemDLL("user32.dll")
	context, _, _ := user32.NewProc("GetThreadDpiAwarenessContext").Call()
	awareness, _, _ := user32.NewProc("GetAwarenessFromDpiAwarenessContext").Call(context)
	return int(int32(awareness))
}
