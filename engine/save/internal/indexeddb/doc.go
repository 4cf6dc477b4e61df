// Package indexeddb keeps saves in a browser's IndexedDB. It exists only in builds for js/wasm.
//
// Every game on an origin shares one database. A save is a head and a state, in two object stores under the key
// [game, file, slot]. A write replaces one save in one transaction and reads nothing, so tabs cannot undo each other's
// work, and a page that is closing can still hand a whole write to the browser.
//
// The functions wait for the browser's events, so they must not be called from a callback of syscall/js.
package indexeddb
