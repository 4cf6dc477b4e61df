package tilemap

import (
	"cmp"
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/enum"
	"github.com/colonnade-engine/colonnade/engine/path"
	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/outline"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// This file reads the properties that say what is solid, and what is dear to cross.

// optional is a value that may not have been given. One that has is never the zero optional.
type optional[T comparable] struct {
	value T
	given bool
}

func given[T comparable](value T) optional[T] { return optional[T]{value, true} }

// traits is what the properties of a map, a layer, a tile, an integer, a shape or an object say.
type traits struct {
	solid, oneWay         optional[bool]
	friction, restitution optional[float32]
	category, mask        optional[uint16]
	cost                  optional[path.Cost]
}

// over fills in from base what t does not say.
func (t traits) over(base traits) traits {
	return traits{
		solid:       cmp.Or(t.solid, base.solid),
		oneWay:      cmp.Or(t.oneWay, base.oneWay),
		friction:    cmp.Or(t.friction, base.friction),
		restitution: cmp.Or(t.restitution, base.restitution),
		category:    cmp.Or(t.category, base.category),
		mask:        cmp.Or(t.mask, base.mask),
		cost:        cmp.Or(t.cost, base.cost),
	}
}

// isSolid reports whether a thing collides. Unless it says otherwise, it does if it is one-way or has collision shapes.
func (t traits) isSolid(hasShapes bool) bool {
	if t.solid.given {
		return t.solid.value
	}
	return t.oneWay.value || hasShapes
}

func (t traits) surface() outline.Surface {
	return outline.Surface{
		Friction:    t.friction.value,
		Restitution: t.restitution.value,
		Category:    cmp.Or(t.category.value, 1),
		Mask:        cmp.Or(t.mask.value, math.MaxUint16),
		OneWay:      t.oneWay.value,
	}
}

// set takes one property, and reports whether its name is that of a trait. A bad value changes nothing.
func (t *traits) set(name string, value any) (known bool, err error) {
	switch enum.Fold(name) {
	case "solid":
		err = setBool(&t.solid, value)
	case "oneway":
		err = setBool(&t.oneWay, value)
	case "friction":
		err = setNumber(&t.friction, value, 1e9)
	case "restitution":
		err = setNumber(&t.restitution, value, 10)
	case "category":
		err = setNumber(&t.category, value, math.MaxUint16)
	case "mask":
		err = setNumber(&t.mask, value, math.MaxUint16)
	case "cost":
		err = setNumber(&t.cost, value, math.MaxUint8)
	default:
		return false, nil
	}
	return true, err
}

func setBool(to *optional[bool], value any) error {
	b, ok := value.(bool)
	if !ok {
		return fmt.Errorf("it is %s; make it a bool", describe(value))
	}
	*to = given(b)
	return nil
}

func setNumber[T float32 | uint16 | path.Cost](to *optional[T], value any, most float64) error {
	n, ok := number(value)
	_, fractions := any(to.value).(float32)
	switch {
	case fractions && (!ok || !(0 <= n && n <= most)):
		return fmt.Errorf("it is %s; make it a number from 0 to %v", describe(value), most)
	case !fractions && (!ok || !(0 <= n && n <= most) || n != math.Trunc(n)):
		return fmt.Errorf("it is %s; make it a whole number from 0 to %v", describe(value), most)
	}
	*to = given(T(n))
	return nil
}

// Assume gives a property to whatever has a name, in every map: a layer, a tileset, an integer or its group in LDtk, and
// a layer, a tile or an object of that class. The file's own properties win. The property is one of solid, one_way,
// friction, restitution, category, mask and cost, and the empty name stands for the map itself.
//
// It is for LDtk, whose layers and integers have no properties, and for values that belong in code, such as categories.
// Call it before the app starts. It panics on another property, or a bad value.
func Assume(app *engine.App, name, property string, value any) {
	r := configure(app, "Assume", name)
	t := r.assumed[enum.Fold(name)]
	known, err := t.set(property, value)
	if !known {
		panic(fmt.Sprintf("tilemap: Assume %q: %q means nothing to a map; use solid, one_way, friction, restitution, category, mask or cost", name, property))
	}
	if err != nil {
		panic(fmt.Sprintf("tilemap: Assume %q: property %q: %v", name, property, err))
	}
	r.assumed[enum.Fold(name)] = t
	r.forgetContents()
}

// forgetContents drops what was worked out under earlier settings.
func (r *registry) forgetContents() {
	for _, p := range r.maps {
		p.content.Store(nil)
	}
}

// traitsOf returns the traits of a thing that has some properties and names. An earlier name wins over a later one.
func (r *registry) traitsOf(place mapfile.Place, properties mapfile.Properties, names ...string) (t traits) {
	for _, p := range properties {
		if p.Value == nil {
			continue
		}
		if _, err := t.set(p.Name, p.Value); err != nil {
			r.problems.addf("%v: property %q: %v", place, p.Name, err)
		}
	}
	for _, name := range names {
		if name != "" {
			t = t.over(r.assumed[enum.Fold(name)]).over(impliedBy(name))
		}
	}
	return t
}

// impliedBy returns the traits that a name alone gives.
func impliedBy(name string) (t traits) {
	switch enum.Fold(name) {
	case "solid", "solids", "collision", "collisions":
		t.solid = given(true)
	case "oneway":
		t.oneWay = given(true)
	}
	return t
}
