// Package xvfb gives a test an X server of its own, and acts on its windows.
package xvfb

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine/testdata/xserver"
)

// Start is [xserver.Start].
func Start(t testing.TB, width, height int, args ...string) string {
	t.Helper()
	return xserver.Start(t, width, height, args...)
}
