// Package inspect serves a live editor and profiler for an app, as a page for the browser.
// The launcher's -inspect flag uses it, and docs/inspector.md describes the page.
//
// # The model
//
// The server's goroutines never touch the app. They read a request whole, queue it, and encode its reply.
// [Inspector.Frame], which takes the place of [engine.App.Frame], works through the queue between ticks, for
// about 2 ms a frame. A request that needs longer goes on in the next frame. Nothing on the app's goroutine
// waits for a browser.
//
// Looking changes no hash. Each edit counts as a restore, so a recording has it. In network play,
// edits and the time controls are refused.
//
// # Access
//
// The URL holds a random token, which every request needs. Whoever has it can read and change the game.
package inspect
