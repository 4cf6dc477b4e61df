// Package browser is the launcher's platform in a web page: a canvas with WebGL2, Web Audio, frames from
// requestAnimationFrame, and the browser's storage. It is empty in a build for any target but js/wasm.
//
// The game runs on the main goroutine, as it does on a desktop, and may wait there for a download or for the storage.
// The browser's callbacks only wake it. Go returns to the browser once every goroutine waits, so the work that a callback
// wakes is still done inside that callback.
package browser
