//go:build js || noinspector

package inspect

import (
	"errors"
	"runtime"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file takes the place of the inspector in a build with the tag noinspector, and in one for the browser, which
// cannot serve a page, and must stay small.

var errAbsent = errors.New(whyAbsent())

func whyAbsent() string {
	if runtime.GOOS == "js" {
		return "the inspector is left out of builds for the browser"
	}
	return "the inspector is left out of this build by the tag noinspector"
}

// Inspector cannot be opened in this build.
type Inspector struct{}

// Open fails.
func Open(*engine.App, Options) (*Inspector, error) { return nil, errAbsent }

// URL is empty.
func (*Inspector) URL() string { return "" }

// Close does nothing.
func (*Inspector) Close() {}

// Paused is false.
func (*Inspector) Paused() bool { return false }

// Done is true.
func (*Inspector) Done() bool { return true }

// Frame fails.
func (*Inspector) Frame(time.Duration) error { return errAbsent }
