package program

import "testing"

// ForBrowser is [WithCgo] for a js/wasm build. game may be any main package, by its path in the folder games.
func ForBrowser(t testing.TB, game string) string {
	t.Helper()
	return pathOf(t, target{game: game, cgo: "0", wasm: true})
}
