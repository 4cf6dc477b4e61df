package inspect

import (
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
)

// maxRelatives is how many of an entity's ancestors, and of its children, its details link to.
const maxRelatives = 24

func (i *Inspector) nameOf(e archetype.Entity) string {
	name, _ := i.names.Value(e)
	return value.Cut(string(name), maxName)
}

// label is the note beside a field that refers to e.
func (i *Inspector) label(e archetype.Entity) string {
	if !e.IsZero() && !i.world.Alive(e) {
		return "dead"
	}
	return i.nameOf(e)
}

// detailsRequest asks for an entity's components, or for the resources.
type detailsRequest struct {
	Entity entityID
	Open   map[string]int // see [value.Describer.Begin]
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

func (i *Inspector) entity(r detailsRequest) (any, error) {
	e := i.history.Journal().Follow(r.Entity.Entity)
	d := &details{named: named{entityID{e}, i.nameOf(e)}, Alive: i.world.Alive(e), Disabled: !i.world.Enabled(e)}
	for at, ok := i.parents.Target(e); ok && len(d.Ancestors) < maxRelatives; at, ok = i.parents.Target(at) {
		d.Ancestors = append(d.Ancestors, named{entityID{at}, i.nameOf(at)})
	}
	for child := range i.parents.Sources(e) {
		d.Children = append(d.Children, named{entityID{child}, i.nameOf(child)})
		if len(d.Children) == maxRelatives {
			break
		}
	}

	i.values.Begin(r.Open)
	for _, c := range i.dynamic.ComponentsOf(e) {
		v, _ := edit.Read(i.dynamic, e, c)
		levels := 1 // of fields that are open at first
		if v.Kind() == reflect.Struct && v.NumField() > 4 {
			levels = 0 // its summary shows more at a glance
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
		if !edit.IsState(name) || value.Blank(v.Type()) {
			continue
		}
		levels := 1 // of fields that are open at first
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
