package value

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/choice"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file turns a user's edit into a new value for one part, and checks what the user has typed.

// Editor works out the results of edits.
type Editor struct {
	Menus *choice.Menus
	Alive func(archetype.Entity) bool

	// CheckAsset returns why a path is no asset of a kind, or nil. See [Node.Asset] for the kinds.
	CheckAsset func(kind, path string) error
}

// Edit returns the part of root that an action on the part at path replaces, and its new value. It changes nothing.
// The fields of a form are not stored, so an edit of one replaces the whole value that has the form.
func (e Editor) Edit(root reflect.Value, path []string, action, text string) (at []string, edited reflect.Value, err error) {
	part := root
	for n, step := range path {
		form, fields := match(e.Menus.Of(content(part).Type()), content(part))
		isStep := func(f deep.Field) bool { return f.Name == step }
		if isForm(form) && slices.ContainsFunc(fieldsOf(fields.Type()), isStep) {
			edited = Clone(part, nil)
			return path[:n], edited, enter(edited, true, maxIndirections, func(v reflect.Value) error {
				return e.editForm(form, v, Clone(fields, nil), path[n:], action, text)
			})
		}
		if part, err = Get(part, path[n:n+1]); err != nil {
			return nil, part, err
		}
	}
	edited, err = e.edited(part, action, text)
	return path, edited, err
}

// editForm edits the part of fields at path, and stores the fields in v.
func (e Editor) editForm(form choice.Choice, v, fields reflect.Value, path []string, action, text string) error {
	// The first step is taken here, since fields may be of v's own type, and must not be matched with the form again.
	err := Replace(fields, path[:1], func(field reflect.Value) error {
		at, edited, err := e.Edit(field, path[1:], action, text)
		if err != nil {
			return err
		}
		return Replace(field, at, func(part reflect.Value) error {
			part.Set(edited)
			return nil
		})
	})
	if err != nil {
		return err
	}
	whole, err := withFields(form, v, fields)
	if err == nil {
		v.Set(whole)
	}
	return err
}

// read parses the user's text as a value of type t. Only a living entity, a finite number and an asset that loads can be
// typed in. An integer may be given by its name.
func (e Editor) read(t reflect.Type, text string) (reflect.Value, error) {
	v, err := parse(t, text)
	switch {
	case err != nil && scalarKind(t) == "integer":
		if v, ok := named(menuOf(e.Menus, t), strings.TrimSpace(text)); ok {
			return v, nil
		}
	case err != nil:
	case isEntity(t) && !entityIn(v).IsZero() && !e.Alive(entityIn(v)):
		err = fmt.Errorf("%v is not alive", entityIn(v))
	case v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		err = errors.New("must be a finite number")
	case isHandle(t) && !v.IsZero():
		err = e.CheckAsset(assetKind(t), pathIn(v))
	}
	return v, err
}

// stepped returns the text of a number with an amount added. The sum is of the decimal texts, so 0.1 and 1 make 1.1.
func stepped(v reflect.Value, amount string) (string, error) {
	by, err := strconv.ParseInt(amount, 10, 64)
	if err != nil {
		return "", errors.New("a step must be a whole number")
	}
	if scalarKind(v.Type()) != "integer" && !v.CanFloat() {
		return "", fmt.Errorf("cannot step a value of type %s", Short(v.Type().String()))
	}
	sum, finite := new(big.Rat).SetString(format(v))
	if !finite {
		return "", errors.New("it is not finite, so type a number")
	}
	sum.Add(sum, big.NewRat(by, 1))
	if !v.CanFloat() {
		return sum.RatString(), nil
	}
	x, _ := sum.Float64()
	return strconv.FormatFloat(x, 'g', -1, 64), nil
}
