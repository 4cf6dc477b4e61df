package browser

import (
	"errors"
	"fmt"
	"syscall/js"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// This file keeps the player's settings and scores in localStorage. Unlike IndexedDB, that can be read and written
// without waiting for an event, so a page that is closing can still merge its changes with those of another tab.

var errFull = errors.New("the browser's storage is full; free some space")

// key returns the name of a kept file's item. The quotes keep any two games' names apart.
func (p *Platform) key(path string) string { return fmt.Sprintf("colonnade/%q/%s", p.game, path) }

// ReadKept implements [platform.KeptFiles].
func (p *Platform) ReadKept(path string) ([]byte, error) {
	item, err := callStorage("getItem", p.key(path))
	if err != nil || item.Type() != js.TypeString {
		return nil, err
	}
	return []byte(item.String()), nil
}

// UpdateKept implements [platform.KeptFiles]. A browser that refuses the new text leaves the old.
func (p *Platform) UpdateKept(path string, change func(old []byte) ([]byte, error)) error {
	old, err := p.ReadKept(path)
	if err != nil {
		return err
	}
	changed, err := change(old)
	if err != nil {
		return err
	}
	_, err = callStorage("setItem", p.key(path), string(changed))
	return err
}

// callStorage calls a method of localStorage, and turns its exception into an error.
func callStorage(method string, args ...any) (result js.Value, err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = explain(thrown)
		default:
			panic(thrown)
		}
	}()
	// Where storage is forbidden, even the property throws. Go can recover that only from a call, such as Reflect.get.
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	if !storage.Truthy() {
		return js.Value{}, platform.ErrForbidden
	}
	return storage.Call(method, args...), nil
}

func explain(thrown js.Error) error {
	switch thrown.Get("name").String() {
	case "QuotaExceededError":
		return errFull
	case "SecurityError":
		return platform.ErrForbidden
	}
	return fmt.Errorf("the browser's storage has failed: %w", thrown)
}
