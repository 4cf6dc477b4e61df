//go:build !js

package launcher

import (
	"context"
	"net/url"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform/desktop"
)

// This file and browser.go are the only ones that tie the launcher to a kind of machine. Each chooses the platform, which
// supplies the window, sound and files.

func newPlatform(string) platform.Platform { return desktop.Platform{} }

// untilInterrupted returns a context that is cancelled when the program is asked to end.
func untilInterrupted() context.Context { return desktop.UntilSignalled() }

// link returns the parameters of the address by which the game was opened, which only a web page has.
func link() url.Values { return nil }
