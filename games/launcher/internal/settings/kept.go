package settings

import (
	"fmt"
	"math"
	"reflect"

	"github.com/pelletier/go-toml/v2"

	"github.com/colonnade-engine/colonnade/engine/data/structfile"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// The first line of a kept file. A file that lacks the line is taken to be of this format.
const (
	formatLine = "# Format %d. The game writes this file, and keeps no comments.\n"
	format     = 1
)

// Kept is a TOML file that stores a struct, such as the player's settings or best scores, from one run of a game to the
// next. It holds only the values that differ from the defaults. A file that has a mistake in it is never overwritten.
// Every value of type any in its fields and methods is a pointer to that struct.
type Kept struct {
	Files    platform.KeptFiles // reads and replaces the file
	Path     string
	Defaults func() any                         // returns a new value each time
	Validate func(value any, lines Lines) error // may be nil; lines says where the file set each setting
	Merge    func(value, stored any)            // may be nil; it amends the value that is about to replace stored

	seen table // the value as it was last tracked or written
}

// table is a struct in the generic form of a parsed TOML document, in which it can be compared key by key.
type table = map[string]any

func tableOf(value any) (table, error) {
	text, err := toml.Marshal(value)
	if err != nil {
		return nil, err
	}
	var t table
	err = toml.Unmarshal(text, &t)
	return t, err
}

// Read returns the defaults, changed by the file if there is one. With an error, it returns the defaults.
func (k *Kept) Read() (any, error) {
	raw, err := k.Files.ReadKept(k.Path)
	if err != nil {
		return k.Defaults(), err
	}
	value, err := k.decode(raw)
	if err != nil {
		return k.Defaults(), err
	}
	return value, nil
}

// decode returns the defaults, changed by a file's contents.
func (k *Kept) decode(raw []byte) (any, error) {
	text, _ := structfile.Text(raw) // UTF-8, to read the format line from; the call to decode below reports any error
	fileFormat := format
	keyLimit := structfile.MaxKeys
	if _, err := fmt.Sscanf(string(text), formatLine, &fileFormat); err == nil {
		keyLimit = math.MaxInt // many keys are slow to parse, but a file that the game wrote must always open
	}
	if fileFormat > format {
		return nil, &Error{Path: k.Path, Message: fmt.Sprintf("a newer version wrote it in format %d, and this one reads %d", fileFormat, format)}
	}

	value := k.Defaults()
	lines, err := structfile.TOML(k.Path, raw, value, keyLimit)
	if err != nil {
		return nil, err
	}
	if k.Validate != nil {
		if err := k.Validate(value, lines); err != nil {
			return nil, err
		}
	}
	return value, nil
}

// Track records value as the baseline: Write stores only the changes from it. So values that came from elsewhere, such
// as a flag, do not end up in the file.
func (k *Kept) Track(value any) (err error) {
	k.seen, err = tableOf(value)
	return err
}

// Write applies the changes since the last Track or Write to the file as it is now, which another
// run may have written meanwhile. With no changes it touches nothing.
func (k *Kept) Write(value any) error {
	now, err := tableOf(value)
	if err != nil || reflect.DeepEqual(now, k.seen) {
		return err
	}
	err = k.Files.UpdateKept(k.Path, func(old []byte) ([]byte, error) { return k.update(old, now) })
	if err != nil {
		return err
	}
	k.seen = now
	return nil
}

// update returns the contents of a file, with the changes that lead from the value last seen to now.
func (k *Kept) update(old []byte, now table) ([]byte, error) {
	stored, err := k.decode(old)
	if err != nil {
		return nil, err
	}
	changed, err := tableOf(stored)
	if err != nil {
		return nil, err
	}
	applyChanges(changed, k.seen, now)
	text, result, err := k.encode(changed)
	if err != nil || k.Merge == nil {
		return text, err
	}

	k.Merge(result, stored)
	merged, err := tableOf(result)
	if err != nil {
		return nil, err
	}
	text, _, err = k.encode(merged)
	return text, err
}

// encode returns the file that stands for a value, and what reading that file gives.
func (k *Kept) encode(value table) (text []byte, result any, err error) {
	defaults, err := tableOf(k.Defaults())
	if err != nil {
		return nil, nil, err
	}
	differences := table{}
	applyChanges(differences, defaults, value)
	body, err := toml.Marshal(differences)
	if err != nil {
		return nil, nil, err
	}
	text = append(fmt.Appendf(nil, formatLine, format), body...)

	// A file that cannot be read back is not written, or the next run would take it for damaged.
	result, err = k.decode(text)
	if err != nil {
		return nil, nil, fmt.Errorf("the changes do not fit the rest of the file: %w", err)
	}
	return text, result, nil
}

// applyChanges finds the differences from before to after, and makes the same changes in into. A list counts as one
// value.
func applyChanges(into, before, after table) {
	for key := range before {
		if _, ok := after[key]; !ok {
			delete(into, key)
		}
	}
	for key, value := range after {
		if reflect.DeepEqual(value, before[key]) {
			continue
		}
		if inner, ok := value.(table); ok {
			was, _ := before[key].(table)
			target, _ := into[key].(table)
			if target == nil {
				target = table{}
			}
			applyChanges(target, was, inner)
			value = target
		}
		into[key] = value
	}
}
