// Package webgl shows what package render draws, on a web page's canvas with a WebGL2 context. It is package opengl's
// counterpart for GOOS=js GOARCH=wasm, and is empty on other targets.
//
// A frame is [Window.Poll], the app's Frame, and [Window.Present]. The browser shows the picture, and delivers input,
// only while the program waits, so run each frame from requestAnimationFrame.
//
// The window is the page's <canvas id="game">, at the size that the page's style gives it. If there is no such
// element, [Open] adds a canvas that fills the page. A point is a CSS pixel.
//
// A browser may take a context away at any time. The window then counts as minimised until the context is back, and
// makes its textures and programs again.
package webgl
