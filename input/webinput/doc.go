// Package webinput reports a web page's keyboard, mouse, touch, text and gamepads to package input. It is package
// sdlinput's counterpart for GOOS=js GOARCH=wasm, and is empty on other targets.
//
// A [Source] listens on one canvas, and has the keyboard while that has the focus. The browser keeps its own shortcuts,
// and the page does not act on any other key. The first finger on the canvas is the pointer and its left button.
//
// The browser delivers events while the program waits, and they go straight into the queue of [input.Devices]. Gamepads
// have no events, so they wait for [Source.Sync], as does what the game's systems ask for, such as a copy to the
// clipboard or rumble.
package webinput
