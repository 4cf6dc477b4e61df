package core

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/settings"
)

// printSettings implements -print-config. It prints the settings that the simulation would have. Those are the
// run's Origin: the player's own, unless the flags name a save, a replay or a host that brings others.
func (r *Run) printSettings() error {
	if err := r.findOrigin(); err != nil {
		return err
	}
	return settings.Write(r.Stdout, r.Origin.Settings)
}

// printSystems implements -print-schedule. It prints the systems of the run that the other flags ask for, and needs no display.
func (r *Run) printSystems() error {
	if err := r.findOrigin(); err != nil {
		return err
	}
	r.build()
	if !r.Headless {
		r.Platform.InstallSound(r.App) // as opening the window would
	}

	schedule, err := r.App.Schedule()
	if err != nil {
		return err
	}
	r.printWarnings()
	if _, err := fmt.Fprint(r.Stdout, schedule); err != nil {
		return fmt.Errorf("cannot print the schedule: %w", cli.Cause(err))
	}
	return nil
}
