// Package sdlinput reports SDL's keyboard, mouse, text and gamepad events to package input.
//
// It works from events, so those from sdl.PushEvent work like real ones. It asks SDL for the state of the gamepads
// only when it has missed their events, as when the focus returns. It keeps no reference to an event, which SDL would
// overwrite. Every call belongs on the thread that started SDL's video. What the game's systems ask for, such as a copy
// to the clipboard or rumble, waits for [Source.Sync].
//
// Without cgo the package is empty.
package sdlinput
