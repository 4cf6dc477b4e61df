package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// rename is one call of [App.Renamed].
type rename struct {
	old     string
	present string // the new name
}

// Renamed declares that what older saves and replays call old is now called current. Each is the name of a
// system, such as "steer" or "main.steer", or the stable name of a type: its registered name, or one such as "main.Score".
// It covers components, resources, events, states, commands and systems' state. Declare successive
// renamings in order, and do not use an old name again. If the game has nothing called current, [App.Warnings] says so.
//
// A renamed field gives its old names in a tag: Health int `was:"HP,Life"`.
func (a *App) Renamed(old, current string) {
	if old == "" || current == "" {
		misuse("Renamed", old+" to "+current, "a name is empty", "give both")
	}
	a.renames = append(a.renames, rename{old, current})
}

// currentName applies the renamings, in order, to the saved name of a type. The name may be composite, such as
// "[]main.Score".
func (a *App) currentName(saved string) string {
	for _, r := range a.renames {
		saved = replaceName(saved, r.old, r.present)
	}
	return saved
}

// replaceName replaces old with current wherever old is a whole name within typeName, and not just part of a name.
func replaceName(typeName, old, current string) string {
	isBoundary := func(i int) bool {
		return i < 0 || i == len(typeName) || strings.IndexByte(" ,[]*#", typeName[i]) >= 0
	}
	var replaced strings.Builder
	for i := 0; i < len(typeName); {
		if strings.HasPrefix(typeName[i:], old) && isBoundary(i-1) && isBoundary(i+len(old)) {
			replaced.WriteString(current)
			i += len(old)
		} else {
			replaced.WriteByte(typeName[i])
			i++
		}
	}
	return replaced.String()
}

// warnOfUnmatchedRenames warns of each renaming whose new name matches no system or type of the simulation. It skips
// a renaming whose new name a later one renames again.
func (a *App) warnOfUnmatchedRenames() {
	for i, r := range a.renames {
		renamedAgain := slices.ContainsFunc(a.renames[i+1:], func(later rename) bool {
			return later.old == r.present || withoutPackage(later.old) == r.present || withoutPackage(r.present) == later.old
		})
		if !renamedAgain && !a.hasTypeCalled(r.present) && len(systemsCalled(a.sim.systems, r.present)) == 0 {
			a.warnOnce("engine: Renamed(%q, %q) can match nothing: the simulation has no system or type called %[2]q; "+
				"correct the name, or drop the call", r.old, r.present)
		}
	}
}

// hasTypeCalled reports whether name is, or is part of, the name of a type that the simulation saves or reads as a
// command. Besides components, the simulation saves variables (resources, events and the like) and attachments (see
// [Attach]), each under a key that includes its type or name.
func (a *App) hasTypeCalled(name string) bool {
	names := slices.Collect(maps.Keys(a.commands))
	world := archetype.DynamicOf(a.sim)
	for _, c := range world.Components() {
		names = append(names, c.Name, deep.Name(c.Type))
	}
	for variable := range world.Variables() {
		names = append(names, key.Parse(variable).Type)
	}
	for _, attached := range a.attachments {
		names = append(names, key.Parse(attached.label()).Type)
	}
	return slices.ContainsFunc(names, func(typeName string) bool { return replaceName(typeName, name, "") != typeName })
}
