//go:build js

package inspect

import (
	"errors"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file takes the place of the inspector in a build for the browser, which cannot serve a page, and must stay small.

var errAbsent = errors.New("the inspector is left out of builds for the browser")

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
