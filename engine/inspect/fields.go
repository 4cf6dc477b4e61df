//go:build !js && !noinspector

package inspect

import (
	"time"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/assets"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
)

// This file connects the page's editors of fields with the game's menus and assets.

// openFields prepares the inspector to show values.
func (i *Inspector) openFields() {
	i.values.Label = i.label
	i.values.Menus = menusOf(i.app)
	i.events.menus = i.values.Menus
	// A handle from a save holds only a hash. Listing the files lets it show its path, even if nothing draws it.
	assets.List(asset.Of(i.app), i.closed)
}

// editor returns what works out the result of editing a field.
func (i *Inspector) editor() value.Editor {
	check := func(kind, path string) error { return assets.Check(asset.Of(i.app), kind, path) }
	return value.Editor{Menus: i.values.Menus, Alive: i.world.Alive, CheckAsset: check}
}

// assets returns the work that replies with the paths of the game's files, by their kind of asset.
func (i *Inspector) assets(none) work {
	listed := assets.List(asset.Of(i.app), i.closed)
	return func(time.Time) (any, error) {
		select {
		case paths := <-listed:
			return paths, nil
		default:
			return nil, errUnfinished
		}
	}
}
