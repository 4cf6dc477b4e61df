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
// Looking at the game does not change the simulation's state or its hash. The app treats each edit like the
// restore of a snapshot, so a replay that is being recorded includes the edit. In network play, edits and the
// time controls (pause, step, speed and rewind) are refused.
//
// # Access
//
// The URL holds a random token, which every request needs. Whoever has it can read and change the game.
package inspect
