package core

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine/data/structfile"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/settings"
)

// This file computes the settings with which the program starts. They have three layers, each of which overrides the
// one before: base values (the game's defaults, or the settings that the player saved earlier), the file of -config,
// and the game's own flags. The result is left in p.bound, the struct to whose fields those flags are bound.
//
// These settings are for the first [Run]. A later run, as when a menu joins a network match, copies those of the run
// before.

// InvalidError is the error with which a game's Validate function rejects one setting.
type InvalidError = structfile.InvalidError

// readConfig reads the file of -config into p.config. The contents are kept because configure may need them twice, and
// a pipe can be read only once.
func (p *Program) readConfig() (err error) {
	if p.configPath == "" {
		return nil
	}
	p.config, err = p.Platform.ReadSettings(p.configPath)
	if err != nil {
		return fmt.Errorf("-config: cannot read %s: %w", p.configPath, cli.Cause(err))
	}
	return nil
}

// configure fills p.bound from base, then from the file of -config, then from the flags. It validates after the file
// and again after the flags, so that an error can name the line or the flag at fault.
func (p *Program) configure(base Settings) error {
	assign(p.bound, base)
	if p.configPath != "" {
		lines, err := settings.Decode(p.configPath, p.config, p.bound) // lines has each setting's line number in the file
		if err != nil {
			return cli.UsageError{Err: err}
		}
		if err := p.Game.ValidateFile(p.bound, p.configPath, lines); err != nil {
			return err
		}
	}

	// Parse the command line again, so that the flags override the other layers. The first parse, which found -config,
	// also wrote to p.bound, but base and the file have just overwritten those values.
	if err := cli.Parse(p.flags.FlagSet, p.Args); err != nil {
		return err
	}
	err := p.Game.Validate(p.bound)
	if invalid, ok := errors.AsType[*InvalidError](err); ok {
		name := cmp.Or(cli.FlagOf(p.flags.FlagSet, invalid.Setting), settings.NameOf(p.bound, invalid.Setting), "a setting")
		return cli.Usagef("%s %w", name, invalid)
	}
	if err != nil {
		return cli.UsageError{Err: err}
	}
	return nil
}

// Reconfigure computes the starting settings again, with base in place of the game's defaults. After an error, the
// settings are as they were.
func (p *Program) Reconfigure(base Settings) error {
	before := shallowCopy(p.bound)
	err := p.configure(base)
	if err != nil {
		assign(p.bound, before)
	}
	return err
}

// ValidateFile validates settings that were read from a file, and names the line at fault.
func (g *Game) ValidateFile(read Settings, path string, lines settings.Lines) error {
	err := g.Validate(read)
	if invalid, ok := errors.AsType[*InvalidError](err); ok {
		return cli.UsageError{Err: lines.Locate(path, settings.NameOf(read, invalid.Setting), invalid.Problem)}
	}
	if err != nil {
		return cli.Usagef("%s: %w", path, err)
	}
	return nil
}
