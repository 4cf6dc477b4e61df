//go:build !js

package launcher

import (
	"context"
	"net/url"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform/desktop"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/reload"
)

// This file and browser.go are the only ones that tie the launcher to a kind of machine. Each chooses the platform, which
// supplies the window, sound and files.

func newPlatform(string) platform.Platform { return desktop.Platform{} }

// untilInterrupted returns a context that is cancelled when the program is asked to end.
func untilInterrupted() context.Context { return desktop.UntilSignalled() }

// withReloading adds the feature behind `colonnade dev`. It is last, since it overrides the origin that the others have
// chosen, and must find the inspector open.
func withReloading(features []core.Feature) []core.Feature { return append(features, reload.New()) }

// link returns the parameters of the address by which the game was opened, which only a web page has.
func link() url.Values { return nil }
