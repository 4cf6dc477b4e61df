package archetype

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// fillBytes bounds the structs that a StructSpawner's fill function gets in one call. They are copied into the columns
// straight afterwards, and so should still be in the fastest cache.
const fillBytes = 16 << 10

// StructSpawner spawns entities from a struct whose fields are the components, without allocating. There is no limit
// on the number of fields.
//
//	type Puck struct {
//		Position
//		Velocity
//		Health Health
//	}
//	pucks := archetype.NewStructSpawner[Puck](w)
//	pucks.Spawn(Puck{Health: Health{3}})
//
// Each field is one component, embedded or not, and exported or not. A field that is left out of the literal gives a
// component with the zero value. T itself is no component, and a field's own fields are never components.
type StructSpawner[T any] struct {
	core structSpawner

	// value is the struct being spawned. Untyped code copies its fields. Assigning the argument here first shows the
	// compiler that what the fields point to escapes.
	value T

	values []T // what SpawnMany's fill function writes; it holds no pointers between calls
}

// structSpawner is the part of StructSpawner that is not generic.
type structSpawner struct {
	spawner
	fields      []storage.Field  // one for each of the layout's components
	fieldStarts []unsafe.Pointer // like spawner.starts
	pointers    bool             // some field holds a pointer
}

// NewStructSpawner returns a spawner to keep. T must be a struct, with no two fields of one type.
func NewStructSpawner[T any](in Scope) *StructSpawner[T] {
	return &StructSpawner[T]{core: newStructSpawner(in, reflect.TypeFor[T]())}
}

func newStructSpawner(in Scope, t reflect.Type) structSpawner {
	const operation = "NewStructSpawner"
	in.scope().declare(operation, t, true) // panics if the scope is read-only, or its set-up is over
	checkComponentFields(operation, in.scope().world, t)

	var types []typeRef
	for field := range t.Fields() {
		types = append(types, typeRef{reflect: field.Type})
	}
	s := structSpawner{spawner: newSpawner(operation, in, types...)}
	if s.world.spawnedStructs == nil {
		s.world.spawnedStructs = map[reflect.Type]bool{}
	}
	s.world.spawnedStructs[t] = true
	s.scope.access.spawns = true // tells the scheduler that the scope's system makes entities
	for i, c := range s.layout.components {
		field := storage.Field{Column: c.Column}
		if c.Size() > 0 { // a tag may lie at the very end of the struct, where no pointer may point
			field.Offset = t.Field(i).Offset
		}
		s.fields = append(s.fields, field)
		s.pointers = s.pointers || c.HasPointers()
	}
	s.fieldStarts = make([]unsafe.Pointer, len(s.fields))
	return s
}

// checkComponentFields panics unless t is a struct whose fields are meant as components. A field of a type such as
// int or *Sprite is more likely a mistake, unless the world already uses that type as a component.
func checkComponentFields(operation string, w *World, t reflect.Type) {
	if t.Kind() != reflect.Struct {
		misuse(operation, t, "it is not a struct", "declare a struct that has a field for each component")
	}
	if w.byType[t] != nil {
		misuse(operation, t, "it is a component itself, and such structs do not nest", "declare a struct that has a field for each component")
	}
	for field := range t.Fields() {
		if field.Type.PkgPath() == "" && w.byType[field.Type] == nil {
			reason := fmt.Sprintf("each field becomes a component, but %s is a plain %v", field.Name, field.Type)
			misuse(operation, t, reason, "give the field a component's type, or Register its type if it is meant")
		}
	}
}

// Spawn makes an entity. Inside a loop the spawn is queued, but the Entity is valid at once.
func (s *StructSpawner[T]) Spawn(value T) Entity {
	s.value = value
	e := s.core.spawn(unsafe.Pointer(&s.value))
	if s.core.pointers {
		s.value = *new(T) // so that it keeps nothing alive
	}
	return e
}

// spawn makes an entity from the struct at value.
func (s *structSpawner) spawn(value unsafe.Pointer) Entity {
	w := s.world
	if w.locks > 0 {
		q := s.scope.queueFor(opSpawn, Entity{}, nil)
		for i, c := range s.layout.components {
			q.valuesOf(c).Append(unsafe.Add(value, s.fields[i].Offset))
		}
		return q.spawn(s.layout)
	}

	t := s.layout.tableIn(w)
	e, p := w.create(t)
	storage.PutFields(s.fields, p, value)
	if t.usesFeatures {
		w.finishSpawn(t)
	}
	return e
}

// SpawnMany makes n entities, as n calls of Spawn would. It calls fill for each run of them, with the run's entities
// and a zero struct for each. The argument first counts the entities of the earlier runs. Fill may be nil. It must not
// change the world's structure, or keep the slices.
func (s *StructSpawner[T]) SpawnMany(n int, fill func(first int, entities []Entity, values []T)) {
	size := unsafe.Sizeof(s.value)
	s.core.many(n, s.core.fieldStarts, func(first int, entities []Entity) {
		if fill == nil {
			return
		}
		if s.values == nil {
			s.values = make([]T, max(1, fillBytes/max(1, size)))
		}
		for done := 0; done < len(entities); done += len(s.values) {
			values := s.values[:min(len(s.values), len(entities)-done)]
			clear(values)
			fill(first+done, entities[done:][:len(values)], values)
			s.core.putRun(done, unsafe.Pointer(&values[0]), size, len(values))
		}
		if s.core.pointers {
			clear(s.values[:min(len(s.values), len(entities))]) // so that they keep nothing alive
		}
	})
}

// putRun copies the fields of n structs of the given size into the run that is being filled, from its row first on.
func (s *structSpawner) putRun(first int, values unsafe.Pointer, size uintptr, n int) {
	for i, field := range s.fields {
		if c := field.Column; c.Size() > 0 {
			c.AssignStrided(unsafe.Add(s.fieldStarts[i], uintptr(first)*c.Size()), unsafe.Add(values, field.Offset), size, n)
		}
	}
}
