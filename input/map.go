package input

import (
	"maps"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// Map gives the keys of each action, which is a button as the game names it, such as Jump. An action is held
// while any of its keys is, and a key may serve several actions.
type Map map[engine.Action][]Key

// Rebind binds key to action, in the way that a player expects of a settings menu. A gamepad key replaces the
// action's first gamepad key, and any other key replaces the action's first keyboard or mouse key. Any other
// action that had key gets the replaced key instead, if there was one. Rebind reports whether m changed.
//
// It writes to none of m's slices, so they may be shared with a game's defaults.
func (m Map) Rebind(action engine.Action, key Key) bool {
	mustExist("Rebind", key)
	changed := false
	old := Key(0) // the key that was replaced
	if keys := slices.Clone(m[action]); !slices.Contains(keys, key) {
		sameDevice := func(k Key) bool { return k.OnGamepad() == key.OnGamepad() }
		if i := slices.IndexFunc(keys, sameDevice); i >= 0 {
			old = keys[i]
			keys[i] = key
		} else {
			keys = append(keys, key)
		}
		m[action] = keys
		changed = true
	}

	// Take key away from the other actions.
	for _, other := range m.Actions(key) {
		if other == action {
			continue
		}
		keys := slices.Clone(m[other])
		if old != 0 && len(m.Actions(old)) == 0 { // swap only if no action has the old key, so a swap never makes a conflict
			keys[slices.Index(keys, key)] = old
		}
		m[other] = slices.DeleteFunc(keys, func(k Key) bool { return k == key })
		changed = true
	}
	return changed
}

// Actions returns the actions that key serves, in order.
func (m Map) Actions(key Key) []engine.Action {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m)), func(a engine.Action) bool { return !slices.Contains(m[a], key) })
}

// Conflicts returns the keys that serve more than one action, in order.
func (m Map) Conflicts() (keys []Key) {
	for key := range keyCount {
		if len(m.Actions(Key(key))) > 1 {
			keys = append(keys, Key(key))
		}
	}
	return keys
}
