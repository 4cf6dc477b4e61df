//go:build !js && !noinspector

package inspect

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
)

// This file tells the page, the inspector's user interface in the browser, which component types the game has and which
// prefabs it can spawn. That list is the catalogue.

func (i *Inspector) prefabs() map[string]*archetype.Prefab {
	return engine.ReadResource[offers](i.app.View()).prefabs
}

// ids holds the IDs of the engine's components that the inspector treats specially.
type ids struct{ name, childOf, position archetype.ComponentID }

// idOf returns the id of one of the engine's own components, which every app has declared.
func idOf[T any](d archetype.Dynamic) archetype.ComponentID {
	t := reflect.TypeFor[T]()
	components := d.Components()
	index := slices.IndexFunc(components, func(c archetype.ComponentInfo) bool { return c.Type == t })
	return components[index].ID
}

// component finds a component type by an ID that the page has sent. An ID stays valid for the life of the world.
// IDs count up from 0, so i.components, a cache, is indexed by ID. It is refilled when an ID lies past its end.
func (i *Inspector) component(id archetype.ComponentID) (archetype.ComponentInfo, error) {
	if int(id) >= len(i.components) {
		i.components = i.dynamic.Components()
		slices.SortFunc(i.components, func(a, b archetype.ComponentInfo) int { return int(a.ID - b.ID) })
	}
	if id < 0 || int(id) >= len(i.components) {
		return archetype.ComponentInfo{}, fmt.Errorf("no component has the id %d", id)
	}
	return i.components[id], nil
}

// catalogue is the reply that lists the game's component types and prefabs,
// with the ids of engine.Name and engine.Position.
type catalogue struct {
	Components []componentType       `json:"components"`
	Prefabs    []string              `json:"prefabs"`
	Name       archetype.ComponentID `json:"name"`
	Position   archetype.ComponentID `json:"position"`
}

// componentType is one entry of the catalogue.
type componentType struct {
	ID     archetype.ComponentID `json:"id"`
	Name   string                `json:"name"`
	Short  string                `json:"short"`  // Name without its packages
	Size   uintptr               `json:"size"`   // of one value, in bytes
	Count  int                   `json:"count"`  // how many entities have the component
	Planar bool                  `json:"planar"` // the type converts to a Vec2, so the scene view can use it as a position
}

// catalogue handles the page's request for the catalogue.
func (i *Inspector) catalogue(none) (any, error) {
	counts := map[archetype.ComponentID]int{}
	for _, t := range i.dynamic.Tables() {
		if t.Len() > 0 {
			for _, c := range t.Components() {
				counts[c.ID] += t.Len()
			}
		}
	}

	reply := &catalogue{Prefabs: slices.Sorted(maps.Keys(i.prefabs())), Name: i.ids.name, Position: i.ids.position}
	for _, c := range i.dynamic.Components() {
		reply.Components = append(reply.Components, componentType{
			ID:     c.ID,
			Name:   c.Name,
			Short:  i.short(c.Name),
			Size:   c.Type.Size(),
			Count:  counts[c.ID],
			Planar: isPoint(c.Type),
		})
	}
	return reply, nil
}

// short drops the packages from a name. It is [value.Short] with a cache, since the page asks for the same names all the time.
func (i *Inspector) short(name string) string {
	if _, ok := i.shortNames[name]; !ok {
		i.shortNames[name] = value.Short(name)
	}
	return i.shortNames[name]
}
