//go:build js

package launcher

import (
	"context"
	"net/url"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform/browser"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform/node"
)

// This file is desktop.go's counterpart for js/wasm. One program runs both in a web page and under Node.

func newPlatform(game string) platform.Platform {
	if browser.InPage() {
		return browser.New(game)
	}
	return node.Platform{}
}

// untilInterrupted returns a context that is cancelled when the program is asked to end. Under Node, Go hears of no signals.
func untilInterrupted() context.Context {
	if browser.InPage() {
		return browser.UntilClosed()
	}
	return context.Background()
}

// withReloading adds nothing, since `colonnade dev` starts no page.
func withReloading(features []core.Feature) []core.Feature { return features }

// link returns the parameters of the address by which the game was opened.
func link() url.Values {
	if browser.InPage() {
		return browser.Query()
	}
	return nil
}
