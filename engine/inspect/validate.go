//go:build !js && !noinspector

package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/engine/data/structfile"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
)

// This file checks the edit of a field by the rules of the values that hold it. A rule is a field's limits, a type's
// Validate method, or [Options.Validate].
// Unlike the trial of a tick, rules also cover a value that the game will not use until later.

// validate returns an error if an edit would make the field invalid, or any value that the field is part of. A value that
// is invalid already may be edited at will, since mending it may take several edits.
func (i *Inspector) validate(f edit.Field) error {
	root, err := f.Root(i.dynamic)
	if err != nil {
		return err
	}
	edited := value.Clone(root, nil)
	err = value.Replace(edited, f.Path, func(part reflect.Value) error {
		part.Set(value.Clone(value.Own(f.Value), nil))
		return nil
	})
	if err != nil {
		return err
	}
	if err := checkLimits(value.Clone(root, nil), edited); err != nil {
		return err
	}
	for depth := len(f.Path); depth >= 0; depth-- { // the innermost rule has the most exact message
		path := f.Path[:depth]
		if err := i.checkPart(edited, path); err != nil && i.checkPart(value.Clone(root, nil), path) == nil {
			return err
		}
	}
	return nil
}

// checkLimits refuses an edit after which more numbers are outside their limits than before, and names one of the new
// ones. Names alone could not decide, since removing an element of a list renames those after it.
func checkLimits(before, after reflect.Value) error {
	if err := structfile.CheckTags(after.Type()); err != nil {
		return err
	}
	was := structfile.OutsideLimits(before.Addr().Interface())
	pointer := after.Addr().Interface()
	now := structfile.OutsideLimits(pointer)
	if len(now) <= len(was) {
		return nil
	}

	old := map[string]bool{}
	for _, invalid := range was {
		old[structfile.NameOf("toml", before.Addr().Interface(), invalid.Setting)] = true
	}
	for _, invalid := range now {
		if name := structfile.NameOf("toml", pointer, invalid.Setting); !old[name] {
			return fmt.Errorf("%s %s", name, invalid.Problem)
		}
	}
	return nil
}

// checkPart applies the rules to one part of a value. root must be a copy, since a rule may write to it.
func (i *Inspector) checkPart(root reflect.Value, path []string) (err error) {
	part, err := value.Get(root, path)
	if err != nil {
		return err
	}
	if part.Kind() == reflect.Interface && !part.IsNil() {
		part = value.Own(part.Elem())
	}
	if part.Kind() != reflect.Pointer {
		part = part.Addr()
	}
	if part.IsNil() {
		return nil
	}

	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its validation panics: %v", cause)
		}
	}()
	pointer := part.Interface()
	if own, ok := pointer.(interface{ Validate() error }); ok {
		err = own.Validate()
	}
	if err == nil && i.options.Validate != nil {
		err = i.options.Validate(pointer)
	}
	if invalid, ok := errors.AsType[*structfile.InvalidError](err); ok { // its message lacks a subject
		return fmt.Errorf("%s %s", cmp.Or(structfile.NameOf("toml", pointer, invalid.Setting), "it"), invalid.Problem)
	}
	return err
}
