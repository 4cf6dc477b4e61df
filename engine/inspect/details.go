//go:build !js && !noinspector

package inspect

import (
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// This file answers the browser page's requests for the values of one entity's components, and of the world's variables. A
// variable is a named value that belongs to the world. Only resources, states and systems' local values are shown.

// maxRelatives is the most ancestors, and the most children, that are listed for an entity.
const maxRelatives = 24

// nameOf returns e's engine.Name, shortened for display, or "" if it has none.
func (i *Inspector) nameOf(e archetype.Entity) string {
	name, _ := i.names.Value(e)
	return value.Cut(string(name), maxName)
}

// label returns the note that is shown beside a field that refers to e.
func (i *Inspector) label(e archetype.Entity) string {
	if !e.IsZero() && !i.world.Alive(e) {
		return "dead"
	}
	return i.nameOf(e)
}

// detailsRequest asks for an entity's components, or for the resources.
type detailsRequest struct {
	Entity entityID
	Open   map[string]int // the fields that the user has expanded or collapsed; see [value.Describer.Begin]
}

// named is an entity with its name.
type named struct {
	Entity entityID `json:"entity"`
	Name   string   `json:"name"`
}

// details is the reply that describes one entity.
type details struct {
	named
	Alive     bool    `json:"alive"`
	Disabled  bool    `json:"disabled"`
	Ancestors []named `json:"ancestors"` // the nearest first
	Children  []named `json:"children"`
	Parts     []part  `json:"parts"`
}

// part is a component or a resource.
type part struct {
	Component archetype.ComponentID `json:"component"`
	Title     string                `json:"title"`
	Disabled  bool                  `json:"disabled"`
	Value     value.Node            `json:"value"`
}

// entity replies with an entity's details. If an undo has respawned the entity under a new ID, it describes the new entity.
func (i *Inspector) entity(r detailsRequest) (any, error) {
	e := i.history.Journal().Follow(r.Entity.Entity)
	d := &details{named: named{entityID{e}, i.nameOf(e)}, Alive: i.world.Alive(e), Disabled: !i.world.Enabled(e)}
	// In the relation i.parents, an entity's Target is its parent, and its Sources are its children.
	for at, ok := i.parents.Target(e); ok && len(d.Ancestors) < maxRelatives; at, ok = i.parents.Target(at) {
		d.Ancestors = append(d.Ancestors, named{entityID{at}, i.nameOf(at)})
	}
	for child := range i.parents.Sources(e) {
		d.Children = append(d.Children, named{entityID{child}, i.nameOf(child)})
		if len(d.Children) == maxRelatives {
			break
		}
	}

	i.values.Begin(r.Open) // i.values turns Go values into the trees that the page shows
	for _, c := range i.dynamic.ComponentsOf(e) {
		v, _ := edit.Read(i.dynamic, e, c)
		levels := 1 // how many levels of fields start expanded
		if v.Kind() == reflect.Struct && v.NumField() > 4 {
			levels = 0 // a large struct starts collapsed, since its one-line summary is easier to read
		}
		d.Parts = append(d.Parts, part{
			Component: c.ID,
			Title:     i.short(c.Name),
			Disabled:  !i.dynamic.Enabled(e, c.ID),
			Value:     i.values.Describe(c.Name, v, levels),
		})
	}
	return d, nil
}

// resources replies with the resources, the states and the systems' locals.
func (i *Inspector) resources(r detailsRequest) (any, error) {
	parts := []part{}
	i.values.Begin(r.Open)
	for name, v := range i.dynamic.Variables() {
		if !edit.IsState(name) || value.Blank(v.Type()) { // not one of those three kinds, or has no fields to show
			continue
		}
		levels := 1 // how many levels of fields start expanded
		if key.Parse(name).Kind == key.Local {
			levels = 0
		}
		parts = append(parts, part{Title: i.short(name), Value: i.values.Describe(name, v, levels)})
	}
	return parts, nil
}

// resource finds a resource, a state or a system's local by its full name.
func (i *Inspector) resource(name string) (reflect.Value, error) {
	for other, v := range i.dynamic.Variables() {
		if other == name && edit.IsState(name) {
			return v, nil
		}
	}
	return reflect.Value{}, fmt.Errorf("there is no resource named %q", value.Cut(name, maxName))
}
