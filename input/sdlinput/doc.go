// Package sdlinput reports SDL's keyboard, mouse, text and gamepad events to package input.
//
// It works from events alone and never asks SDL for the state of a device, so events from sdl.PushEvent work
// like real ones. It keeps no reference to an event, which SDL would overwrite. Every call belongs on the
// thread that started SDL's video. What the game's systems ask for, such as a copy to the clipboard, waits for
// [Source.Sync].
//
// Without cgo the package is empty.
package sdlinput
