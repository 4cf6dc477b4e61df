package settings

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"

	"github.com/pelletier/go-toml/v2"
)

// The first line of a kept file. One that lacks it is taken to be of this format.
const (
	formatLine = "# Format %d. The game writes this file, and keeps no comments.\n"
	format     = 1
)

// Kept is a file that holds what a player has changed in a T, where that differs from the defaults.
// A file that cannot be read whole is never written.
type Kept[T any] struct {
	Path     string
	Defaults func() T
	Validate func(value *T, lines Lines) error // may be nil
	Merge    func(value *T, stored T)          // may be nil; it amends what is about to replace stored

	seen table // the value as it was last tracked or written
}

// table is a value as TOML sees it.
type table = map[string]any

func tableOf(value any) (table, error) {
	text, err := toml.Marshal(value)
	if err != nil {
		return nil, err
	}
	return parse(text)
}

// Read returns the defaults, changed by the file if there is one. It also clears
// what a run that was killed in a write has left beside the file.
func (k *Kept[T]) Read() (T, error) {
	tidy(k.Path)
	return k.read()
}

func (k *Kept[T]) read() (T, error) {
	raw, err := readKept(k.Path)
	if err != nil {
		return k.Defaults(), err
	}
	return k.parse(raw)
}

func (k *Kept[T]) parse(raw []byte) (T, error) {
	value := k.Defaults()
	text, _ := plainText(raw) // decode reports the error
	theirs := format
	keyLimit := maxKeys
	if _, err := fmt.Sscanf(string(text), formatLine, &theirs); err == nil {
		keyLimit = math.MaxInt // the game wrote this file, so it must open however slowly
	}
	if theirs > format {
		return value, &Error{Path: k.Path, Message: fmt.Sprintf("a newer version wrote it in format %d, and this one reads %d", theirs, format)}
	}
	lines, mistake := decode(raw, &value, keyLimit)
	if mistake != nil {
		mistake.Path = k.Path
		return k.Defaults(), mistake
	}
	if k.Validate != nil {
		if err := k.Validate(&value, lines); err != nil {
			return k.Defaults(), err
		}
	}
	return value, nil
}

// Track takes value as the start from which changes count, so that what came from elsewhere is not kept.
func (k *Kept[T]) Track(value *T) (err error) {
	k.seen, err = tableOf(value)
	return err
}

// Write makes the changes since the last Track or Write in the file as it is now, which another
// run may have written meanwhile. With no changes it touches nothing.
func (k *Kept[T]) Write(value *T) error {
	now, err := tableOf(value)
	if err != nil || reflect.DeepEqual(now, k.seen) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(k.Path), 0o777); err != nil {
		return err
	}
	unlock, err := lock(k.Path)
	if err != nil {
		return err
	}
	defer unlock()
	stored, err := k.read()
	if err != nil {
		return err
	}
	merged, err := tableOf(&stored)
	if err != nil {
		return err
	}
	carry(merged, k.seen, now)
	text, result, err := k.encode(merged)
	if err == nil && k.Merge != nil {
		k.Merge(&result, stored)
		merged, err = tableOf(&result)
		if err == nil {
			text, _, err = k.encode(merged)
		}
	}
	if err != nil {
		return err
	}
	if err := replace(k.Path, text); err != nil {
		return err
	}
	k.seen = now
	return nil
}

// encode returns the file that stands for a value, and what reading that file gives.
func (k *Kept[T]) encode(value table) (text []byte, result T, err error) {
	usual, err := tableOf(new(k.Defaults()))
	if err != nil {
		return nil, result, err
	}
	differences := table{}
	carry(differences, usual, value)
	if text, err = toml.Marshal(differences); err != nil {
		return nil, result, err
	}
	text = append(fmt.Appendf(nil, formatLine, format), text...)
	if result, err = k.parse(text); err != nil { // or the next run would take it for damaged
		return nil, result, fmt.Errorf("the changes do not fit the rest of the file: %w", err)
	}
	return text, result, nil
}

// carry makes in into the changes that lead from before to after. A list counts as one value.
func carry(into, before, after table) {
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
			carry(target, was, inner)
			value = target
		}
		into[key] = value
	}
}
