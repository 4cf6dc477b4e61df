package deep

import (
	"fmt"
	"path"
	"reflect"
	"strings"
	"sync"
	"time"
)

// Class is what a type and its struct tags mean to the engine. Copying, hashing, saving, links and the
// inspector all ask [Classify], so that they agree. A class describes one level of a type, and must not be changed.
type Class struct {
	Kind Kind

	// Shared marks data that never changes and belongs to no entity: a struct whose first field is tagged
	// `colonnade:"shared"`, a pointer to such a struct, or the content of a [reflect.Type]. A cloned entity
	// keeps the same data, and the inspector does not open it. Snapshots, hashes and saves ignore Shared.
	Shared bool

	// Fields lists a struct's fields in order. Blank fields are left out, like padding, whatever their types and tags.
	Fields []Field
}

// Kind singles out the types that mean more than their [reflect.Kind] says.
// A struct type that is defined from another, as in "type Target archetype.Entity", has that type's kind.
type Kind uint8

// The kinds.
const (
	Ordinary Kind = iota // a number, a string, a struct, a collection, a pointer or an interface
	Entity               // an archetype.Entity: one value, which cloning may change to the ID of that entity's clone
	Buffer               // an archetype.Buffer: a list, whose three fields are its length, inline items and heap items
	Zone                 // a *time.Location, which is compared by address, and so is never duplicated
	Interned             // a unique.Handle, which is never duplicated for the same reason
	Opaque               // a function, a channel or an unsafe.Pointer, which has no content to copy, hash or save
)

// Field is a struct's field, with the meaning of its tags. It may be unexported.
type Field struct {
	reflect.StructField

	Transient bool // `colonnade:"transient"`: not hashed, saved or inspected, and zero in a copy

	// Digest is set by `colonnade:"digest"`. What the field refers to is hashed to a digest of its own, so a value that
	// many such fields share is read only once for each hash of a world. Copies and saves ignore Digest.
	Digest bool

	// Link is set by `colonnade:"link"` or `colonnade:"link,despawn"`. A link names another entity, and its component
	// is removed when that entity is despawned. The tag counts only among a component's own fields.
	Link     bool
	Despawns bool     // `colonnade:"link,despawn"`: the link's owner is despawned with the entity that it names
	OldNames []string // `was:"HP,Life"`: the field's former names, under which older saves hold it

	// Limits is set by `colonnade:"limits=1,100"`, which may follow another word, as in "added,limits=1,100". Data files,
	// settings and the inspector keep to it. Copies, hashes and saves ignore it.
	Limits *Limits

	// TagError is set if the colonnade tag, or its limits, mean nothing here. That part of the tag is then ignored.
	TagError error

	added bool // `colonnade:"added"`: hashed only if it is not zero, so that older values keep their hashes
}

// classes maps a reflect.Type to its *Class.
var classes sync.Map

// Classify returns t's class, which it works out only once. It is safe for concurrent use.
func Classify(t reflect.Type) *Class {
	if known, ok := classes.Load(t); ok {
		return known.(*Class)
	}
	class := &Class{Shared: isShared(t)}
	if t.Kind() == reflect.Struct {
		class.Fields = fieldsOf(t)
	}
	class.Kind = kindOf(t, class.Fields)
	classes.Store(t, class)
	return class
}

// tagKey is the key of the engine's struct tags.
const tagKey = "colonnade"

// Two tags describe a whole struct, from its first field.
const (
	handleTag = "handle" // the struct is an ID, as an archetype.Entity is, which cloning may change
	sharedTag = "shared" // see Class.Shared
)

func firstFieldHasTag(t reflect.Type, tag string) bool {
	if t.Kind() != reflect.Struct || t.NumField() == 0 {
		return false
	}
	first, _, _ := cutLimits(t.Field(0).Tag.Get(tagKey))
	return first == tag
}

func isShared(t reflect.Type) bool {
	// The runtime finds a type's name and methods by the address of its descriptor, and crashes on a copy.
	// The dynamic type of a reflect.Type is a pointer to the runtime's type descriptor, which this tests for.
	if descriptor := reflect.TypeOf(t); t == descriptor {
		return true
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return firstFieldHasTag(t, sharedTag)
}

func fieldsOf(t reflect.Type) (fields []Field) {
	for field := range t.Fields() {
		if field.Name != "_" {
			fields = append(fields, readTags(field))
		}
	}
	return fields
}

func readTags(field reflect.StructField) Field {
	isSeparator := func(r rune) bool { return r == ',' || r == ' ' }
	f := Field{StructField: field, OldNames: strings.FieldsFunc(field.Tag.Get("was"), isSeparator)}

	tag, tagged := field.Tag.Lookup(tagKey)
	tag, ends, limited := cutLimits(tag)
	if limited {
		var err error
		f.Limits, err = parseLimits(ends, field.Type)
		if err != nil {
			f.TagError = fmt.Errorf("field %s %w", field.Name, err)
		}
	}

	switch {
	case !tagged, limited && tag == "":
	case tag == handleTag, tag == sharedTag && field.Index[0] == 0: // valid, but says nothing of the field itself
	case tag == "transient":
		f.Transient = true
	case tag == "digest":
		f.Digest = true
	case tag == "added":
		f.added = true
	case tag == "link":
		f.Link = true
	case tag == "link,despawn":
		f.Link = true
		f.Despawns = true
	default:
		f.TagError = fmt.Errorf("field %s has the unknown tag %q", field.Name, tag)
	}
	return f
}

// storagePath is the import path of the package that defines Entity. That package imports this one.
var storagePath = path.Dir(reflect.TypeFor[Class]().PkgPath())

// kindOf returns t's Kind. It recognises a special struct by the package of its unexported fields, and not by its name,
// because a type that is defined from it keeps only the fields.
func kindOf(t reflect.Type, fields []Field) Kind {
	switch kind := t.Kind(); {
	case kind == reflect.Func, kind == reflect.Chan, kind == reflect.UnsafePointer:
		return Opaque
	case t == reflect.TypeFor[*time.Location]():
		return Zone
	case firstFieldHasTag(t, handleTag) && t.Field(0).PkgPath == storagePath:
		return Entity
	case len(fields) == 1 && fields[0].PkgPath == "unique" && fields[0].Type.Kind() == reflect.Pointer:
		return Interned
	case len(fields) == 3 && t.NumField() == 3 && isBuffer(fields[0], fields[1], fields[2]):
		return Buffer
	}
	return Ordinary
}

// isBuffer reports whether three fields are those of an archetype.Buffer. It tests only their names and types, because
// a saved file records nothing else that marks a buffer.
func isBuffer(length, inline, heap Field) bool {
	if length.Transient || inline.Transient || heap.Transient {
		return false
	}
	return length.Name == "len" && length.Type == reflect.TypeFor[int]() &&
		inline.Name == "inline" && inline.Type.Kind() == reflect.Array &&
		heap.Name == "heap" && heap.Type.Kind() == reflect.Slice && heap.Type.Elem() == inline.Type.Elem()
}

// HasPointers reports whether the garbage collector must see values of type t.
// That depends on t's layout, so blank and transient fields count.
func HasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && HasPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() { // t.Fields would allocate, for every column of every world
			if HasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	default:
		return t.Kind() > reflect.Complex128 // the kinds up to Complex128 are the bools and numbers
	}
}
