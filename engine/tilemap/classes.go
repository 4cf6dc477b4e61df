package tilemap

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/enum"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Object is the component of an entity that was spawned for one of a map's objects. The entity dies with its map; remove
// the component to let it stay.
//
// The entity's Position is the middle of the object's box, or the origin of a point, a polygon or a line. It has a
// Rotation if the object is turned, and a Name if the object has one.
type Object struct {
	Map   archetype.Entity `colonnade:"link,despawn"`
	ID    int              // as in the editor
	Layer int              // an index of the map's layers
	Size  engine.Vec2
	Cell  mapfile.Cell // the tile that the entity shows, with its flips; zero for none

	// These let a reload tell what the file has changed, and what the game has.
	digest     uint64
	cellInFile mapfile.Cell
}

// class is what the objects of one class become.
type class struct {
	prefab     *archetype.Prefab
	components []any
	build      func(*Draft)
}

// Define says what the objects of a class become: an entity with copies of these components. One of them may be an
// *archetype.Prefab, and another a func(*Draft), which is called for each object to add further components.
//
// Each of the object's properties then fills the field of its name. Case, spaces, hyphens and underscores do not count,
// in the names of classes either. If several components have the field, call the property Component.Field.
//
// Call Define before the app starts, and once for a class.
func Define(app *engine.App, name string, components ...any) {
	r := configure(app, "Define", name)
	if enum.Fold(name) == "" || r.classes[enum.Fold(name)] != nil {
		panic(fmt.Sprintf("tilemap: Define %q: the name is empty, or has been defined; define each class once", name))
	}
	c := new(class)
	for _, component := range components {
		prefab, isPrefab := component.(*archetype.Prefab)
		build, isFunction := component.(func(*Draft))
		switch {
		case isPrefab && prefab != nil && c.prefab == nil:
			c.prefab = prefab
		case isFunction && build != nil && c.build == nil:
			c.build = build
		case isPrefab || isFunction:
			panic(fmt.Sprintf("tilemap: Define %q: a prefab or a function is nil, or is the second; pass at most one of each", name))
		default:
			c.components = append(c.components, copyOf("Define", component).Interface())
		}
		if !isFunction {
			archetype.Declare(app.Sim(), component)
		}
	}
	r.classes[enum.Fold(name)] = c
	r.forgetContents()
}

// copyOf returns a deep copy of a component, which can be set.
func copyOf(operation string, component any) reflect.Value {
	if component == nil {
		panic("tilemap: " + operation + ": a component is nil; pass a value")
	}
	original := reflect.New(reflect.TypeOf(component))
	original.Elem().Set(reflect.ValueOf(component))
	t := original.Elem().Type()
	if t.Kind() == reflect.Func {
		panic(fmt.Sprintf("tilemap: %s: the type %v is no component; a class's function is a func(*tilemap.Draft)", operation, t))
	}
	copied := reflect.New(t)
	var copier deep.Copier
	copier.Redirect = func(unsafe.Pointer) {}
	if err := copier.Copy(deep.ForCloning(t), copied.UnsafePointer(), original.UnsafePointer(), 1); err != nil { // both are of type t
		panic(fmt.Sprintf("tilemap: %s: %v", operation, err))
	}
	return copied.Elem()
}

// Draft is an entity that is about to be spawned for an object. A class's function gets it; see [Define]. The function
// is part of the simulation, so it must depend on nothing but the Draft.
type Draft struct {
	Data     *mapfile.Object // what the file says; it must not be changed
	Position engine.Vec2     // in the world; the function may change it
	Size     engine.Vec2
	Points   []engine.Vec2 // of a polygon or a line, from Position, before the entity's Rotation, with y up

	components []reflect.Value
	taken      []string // the folded names of the properties that the function has read
	filler     *filler
}

// Add adds copies of some components. Each replaces any other of its type.
func (d *Draft) Add(components ...any) {
	for _, component := range components {
		value := copyOf("Add", component)
		d.components = slices.DeleteFunc(d.components, func(other reflect.Value) bool { return other.Type() == value.Type() })
		d.components = append(d.components, value)
	}
}

// Property stores a property in the variable that into points to, as it would fill a field, and reports whether it has.
// The property then fills no field. A reference to an object cannot be read in this way, because its entity may not exist yet.
func (d *Draft) Property(name string, into any) bool {
	target := reflect.ValueOf(into)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		panic(fmt.Sprintf("tilemap: Property %q: it was given a value of type %T; pass a pointer to a variable", name, into))
	}
	for _, p := range d.Data.Properties {
		if enum.Fold(p.Name) != enum.Fold(name) {
			continue
		}
		d.taken = append(d.taken, enum.Fold(name))
		if hasReference(p.Value) {
			return d.filler.check(d.Data, p, errEarlyReference)
		}
		return d.filler.check(d.Data, p, d.filler.assign(target.Elem(), p.Value)) && p.Value != nil
	}
	return false
}

// planObjects sorts the objects into entities, walls and scenery, and reports those that would have no effect.
func (b *blueprint) planObjects(r *registry) {
	b.entities = map[*mapfile.Object]bool{}
	referred := map[int]bool{}
	for _, o := range objectsOf(b.file) {
		visitReferences(o.Properties, func(to mapfile.Reference) { referred[to.ID] = true })
	}
	for layer, o := range objectsOf(b.file) {
		if r.classes[enum.Fold(o.Class)] != nil {
			b.entities[o] = true
			continue
		}
		isArea := b.addAreas(r, &b.layers[layer], o)
		if o.Name != "" || o.ID != 0 && referred[o.ID] || o.Class != "" && !isArea {
			b.entities[o] = true
		}
		stray := slices.IndexFunc(o.Properties, func(p mapfile.Property) bool { return !isTrait(p) && !b.inherits(o, p) })
		switch {
		case o.Class != "" && !isArea:
			r.problems.addOnce(b.name+"\x00"+o.Class, "%v: nothing handles the class %q; call tilemap.Define for it", o.Place, o.Class)
		case stray >= 0:
			r.problems.addf("%v: property %q fills nothing; give the object a class, and call tilemap.Define for it", o.Place, o.Properties[stray].Name)
		}
	}
}

func isTrait(p mapfile.Property) bool {
	known, _ := new(traits).set(p.Name, p.Value)
	return known
}

// inherits reports whether an object has a property from its tile, where the game may read it.
func (b *blueprint) inherits(o *mapfile.Object, p mapfile.Property) bool {
	return p.Value != nil && reflect.DeepEqual(b.file.Tiles[o.Cell.Tile()].Properties.Get(p.Name), p.Value)
}

// Spawns reports whether one of Data's objects becomes an entity. The others are scenery or walls, and stay with the map.
func (in Instance) Spawns(o *mapfile.Object) bool { return in.content != nil && in.content.entities[o] }

// objectsOf yields a file's objects, each with the index of its layer.
func objectsOf(file *mapfile.Map) iter.Seq2[int, *mapfile.Object] {
	return func(yield func(int, *mapfile.Object) bool) {
		for i := range file.Layers {
			for j := range file.Layers[i].Objects {
				if !yield(i, &file.Layers[i].Objects[j]) {
					return
				}
			}
		}
	}
}
