//go:build !js

package core

import "github.com/colonnade-engine/colonnade/engine"

// Reloading is what the feature behind `colonnade dev` tells the others. It is zero in any other run.
type Reloading struct {
	Active     bool       // the program may be replaced at any tick
	Inspection Inspection // what the program before this one served
}

// Inspection is what an inspector needs to carry on for a page that is open. Its zero value asks for a new one.
type Inspection struct {
	Port, Token string
	Paused      bool
}

// ReloadingOf returns the value for a run whose app has been built. It is no field of [Run], so that a build for the
// browser has nothing of it.
func ReloadingOf(r *Run) *Reloading { return engine.Service[Reloading](r.App.View()) }
