package engine

import "strings"

type rename struct{ old, present string }

// Renamed declares that what older saves and replays call old is now called present. Each is the name of a
// system, such as "steer", or the stable name of a type: its registered name, or one such as "main.Score".
// It covers components, resources, events, states, commands and systems' state. Declare successive
// renamings in order, and do not use an old name again.
//
// A renamed field gives its old names in a tag: Health int `was:"HP,Life"`.
func (a *App) Renamed(old, present string) {
	if old == "" || present == "" {
		misuse("Renamed", old+" to "+present, "a name is empty", "give both")
	}
	a.renames = append(a.renames, rename{old, present})
}

// presentName follows the renamings through a name such as "local main.Score of judge".
func (a *App) presentName(saved string) string {
	for _, r := range a.renames {
		saved = r.apply(saved)
	}
	return saved
}

func (r rename) apply(name string) string {
	const separators = " ,[]*#"
	var renamed strings.Builder
	for i := 0; i < len(name); {
		end := i + len(r.old)
		if strings.HasPrefix(name[i:], r.old) && (i == 0 || strings.IndexByte(separators, name[i-1]) >= 0) &&
			(end == len(name) || strings.IndexByte(separators, name[end]) >= 0) && !isLabel(name, i, end) {
			renamed.WriteString(r.present)
			i = end
		} else {
			renamed.WriteByte(name[i])
			i++
		}
	}
	return renamed.String()
}

// isLabel reports whether a word is the engine's own, as "state" is in "state main.Screen",
// where a system of that name has no part.
func isLabel(name string, start, end int) bool {
	switch name[start:end] {
	case "resource", "state", "events", "local", "reader", "switch", "wait", "entry", "inbox", "removals", "attachment":
		return end < len(name) && name[end] == ' ' && (start == 0 || strings.HasSuffix(name[:start], ", of "))
	default:
		return name == "clock"
	}
}
