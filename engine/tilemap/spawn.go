package tilemap

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/internal/enum"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file has the two systems that turn objects into entities. The first spawns them. After a flush, the second fills
// in what needs the entities to exist: references, and the fields of prefabs.

// spawned is the component of a map whose objects have been spawned. Because it is a component, neither a load, nor a
// clone, nor a saved level spawns them again. Saves hold its names.
type spawned struct {
	File    string
	Version data.Version
	Digests string // 8 bytes for each object, alive or not; it is a string because snapshots share those
}

// spawning is the state of one phase's pair of systems.
type spawning struct {
	registry *registry
	system   *engine.System
	maps     Maps
	spawner  archetype.Spawner
	markers  archetype.Handle[spawned]
	objects  archetype.Relation[Object]
	records  archetype.Handle[Object]

	waiting []unfinished // empty outside the phase
}

// unfinished is an entity with properties that the second system is to fill in.
type unfinished struct {
	entity     archetype.Entity
	object     *mapfile.Object
	properties []mapfile.Property
	filler     *filler
}

func addSpawning(app *engine.App, r *registry, phase engine.Phase, priority int) {
	sp := &spawning{registry: r}
	options := func(name string) []engine.Option {
		options := []engine.Option{engine.Named(name + phase.String()), engine.Priority(priority), engine.Flush(), engine.AllowClashes()}
		if phase != engine.Startup {
			options = append(options, engine.WhilePaused())
		}
		return options
	}
	app.Add(phase, sp.spawnObjects, options("spawnMapObjectsIn")...)
	app.Add(phase, sp.finishObjects, options("finishMapObjectsIn")...)
}

func (sp *spawning) spawnObjects(s *engine.System) func() {
	r := sp.registry
	r.started = true
	sp.system = s
	sp.maps = Of(s)
	sp.spawner = archetype.NewSpawner(s)
	sp.markers = archetype.Of[spawned](s)
	sp.objects = archetype.RelationOf[Object](s)
	sp.records = archetype.Of[Object](s)
	abandoned := archetype.NewQuery1[spawned](s, archetype.Read[spawned](), archetype.Without[Map](), archetype.IncludeDisabled())
	checkPlace := placeChecker(s, r)
	return func() {
		sp.waiting = nil // a failed tick may have left some
		for row := range abandoned.Rows() {
			sp.despawnObjects(row.Entity())
			sp.markers.Remove(row.Entity())
		}
		for in := range sp.maps.All() {
			c := in.content
			checkPlace(c)
			if c.placed.name != c.name {
				c.placed.dropEdits(c.name)
			}
			if marker, ok := sp.markers.Value(in.Entity()); !ok || marker.File != c.name || marker.Version != in.version {
				sp.update(in, marker)
			}
		}
	}
}

// placeChecker returns a function that reports a map whose entity asks for what a map cannot do.
func placeChecker(s *engine.System, r *registry) func(*content) {
	positions := archetype.ReadOf[engine.Position](s)
	rotations := archetype.ReadOf[engine.Rotation](s)
	scales := archetype.ReadOf[engine.Scale](s)
	parents := archetype.ReadOf[engine.ChildOf](s)
	return func(c *content) {
		e := c.placed.entity
		position, placed := positions.Value(e)
		rotation, _ := rotations.Value(e)
		scale, scaled := scales.Value(e)
		switch {
		case c.name == "":
			r.problems.addf("a Map has no File; name one, or disable the Map")
		case !placed || !isFinite(position.Vec()):
			r.problems.addf("%s: the map's entity has no Position, or one that is not finite, so the map is at the origin; give it one", c.name)
		case rotation.Angle != 0 || scaled && scale != engine.Scale{X: 1, Y: 1} || parents.Has(e):
			r.problems.addf("%s: a map ignores its entity's Rotation, Scale and parent; remove them, and zoom the camera instead", c.name)
		}
	}
}

func (sp *spawning) despawnObjects(mapEntity archetype.Entity) {
	for e := range sp.objects.Sources(mapEntity) {
		sp.system.Despawn(e)
	}
}

// update brings a map's entities in line with its file. It leaves alone each object that the last version had just so,
// whether its entity lives or not.
func (sp *spawning) update(in Instance, last spawned) {
	c := in.content
	known := map[uint64]archetype.Entity{} // the last version's objects, with their entities if those are alive
	if last.File == c.name {
		for digests := []byte(last.Digests); len(digests) >= 8; digests = digests[8:] {
			known[binary.LittleEndian.Uint64(digests)] = archetype.Entity{}
		}
		for e := range sp.objects.Sources(in.Entity()) {
			record, _ := sp.records.Value(e)
			if earlier, ok := known[record.digest]; ok && earlier.IsZero() { // a later one is the game's clone
				known[record.digest] = e
			}
		}
	}

	f := &filler{in: in, entities: map[int]archetype.Entity{}}
	fresh := map[int]bool{}
	stays := map[uint64]bool{}
	var digests []byte
	var kept []unfinished
	for layer, o := range objectsOf(c.file) {
		if !c.entities[o] {
			continue
		}
		digest := digestOf(c.file, layer, o)
		digests = binary.LittleEndian.AppendUint64(digests, digest)
		e, isKnown := known[digest]
		stays[digest] = isKnown
		if !isKnown {
			e = sp.spawn(f, layer, o, digest)
			fresh[o.ID] = true
		} else if record, alive := sp.records.Value(e); alive {
			record.ID = o.ID
			record.Layer = layer
			if record.Cell == record.cellInFile { // the tile is the same, but it may have another number
				record.Cell = o.Cell
			}
			record.cellInFile = o.Cell
			sp.records.Set(e, record)
			kept = append(kept, unfinished{entity: e, object: o, filler: f})
		}
		f.entities[o.ID] = e
	}

	for e := range sp.objects.Sources(in.Entity()) { // it does not see the queued spawns
		if record, _ := sp.records.Value(e); !stays[record.digest] {
			sp.system.Despawn(e)
		}
	}
	for _, u := range kept {
		sp.followRespawned(u, fresh)
	}
	sp.markers.Set(in.Entity(), spawned{File: c.name, Version: in.version, Digests: string(digests)})
}

// followRespawned has an entity that stays fill in again its references to objects that have got new entities.
func (sp *spawning) followRespawned(u unfinished, fresh map[int]bool) {
	for _, p := range u.object.Properties {
		stale := false
		visitReferences(p.Value, func(to mapfile.Reference) { stale = stale || to.ID != 0 && fresh[to.ID] })
		if stale {
			u.properties = append(u.properties, p)
		}
	}
	if len(u.properties) > 0 && sp.registry.classes[enum.Fold(u.object.Class)] != nil {
		sp.waiting = append(sp.waiting, u)
	}
}

var objectPlan, _ = deep.For(reflect.TypeFor[mapfile.Object]())

// digestOf hashes what a file says of an object. It leaves out the numbers that an edit elsewhere can shift: that of its
// tile, and in LDtk, where objects have a UID, those of objects.
func digestOf(file *mapfile.Map, layer int, o *mapfile.Object) uint64 {
	var h deep.Hasher
	tile := &file.Tiles[o.Cell.Tile()]
	h.String(tile.Tileset)
	h.Uint64(uint64(tile.ID))

	object := *o
	object.Cell -= mapfile.Cell(o.Cell.Tile())
	object.Position.X += file.Layers[layer].Offset.X
	object.Position.Y += file.Layers[layer].Offset.Y
	if object.UID != "" {
		object.ID = 0
		object.Properties = withoutIDs(o.Properties)
	}
	_ = h.Values(objectPlan, unsafe.Pointer(&object), 1) // the plan is that of the value, and the whole map has been hashed before
	return h.Sum()
}

// withoutIDs returns a copy of some properties whose references have only their UIDs.
func withoutIDs(properties mapfile.Properties) mapfile.Properties {
	copied := slices.Clone(properties)
	for i := range copied {
		switch v := copied[i].Value.(type) {
		case mapfile.Reference:
			copied[i].Value = mapfile.Reference{UID: v.UID}
		case mapfile.List:
			copied[i].Value = withoutIDs(mapfile.Properties(v))
		}
	}
	return copied
}

func (sp *spawning) spawn(f *filler, layer int, o *mapfile.Object, digest uint64) archetype.Entity {
	d := newDraft(f, layer, o)
	class := sp.registry.classes[enum.Fold(o.Class)]
	var later []mapfile.Property
	if class != nil {
		later = d.build(class)
	}

	record := Object{Map: f.in.Entity(), ID: o.ID, Layer: layer, Size: d.Size, Cell: o.Cell, cellInFile: o.Cell, digest: digest}
	if o.Hidden {
		record.Cell = 0
	}
	d.Add(record, engine.Position(d.Position))
	if o.Name != "" {
		d.Add(engine.Name(o.Name))
	}
	if o.Rotation != 0 {
		d.Add(engine.Rotation{Angle: float32(float64(-o.Rotation) * (math.Pi / 180))})
	}
	components := make([]any, len(d.components))
	for i, component := range d.components {
		components[i] = component.Interface()
	}

	var e archetype.Entity
	if class != nil && class.prefab != nil {
		e = sp.spawner.Instantiate(class.prefab, components...)
	} else {
		e = sp.spawner.Spawn(components...)
	}
	if len(later) > 0 {
		sp.waiting = append(sp.waiting, unfinished{entity: e, object: o, properties: later, filler: f})
	}
	return e
}

func newDraft(f *filler, layerIndex int, o *mapfile.Object) *Draft {
	layer := &f.in.Data().Layers[layerIndex]
	d := &Draft{Data: o, Size: engine.Vec2(o.Size), filler: f}
	var middle mapfile.Point
	if len(o.Points) == 0 {
		middle = mapfile.Point{X: float32(o.Size.X / 2), Y: float32(o.Size.Y / 2)}
	}
	at := layer.Grid.ObjectTransform(o).Apply(middle)
	d.Position = f.in.toWorld(mapfile.Point{X: at.X + layer.Offset.X, Y: at.Y + layer.Offset.Y})

	projection := layer.Grid.ObjectTransform(&mapfile.Object{Shape: o.Shape})
	projection.Origin = mapfile.Point{}
	for _, p := range o.Points {
		d.Points = append(d.Points, narrow(upright(projection.Apply(p))))
	}
	return d
}

// build gives the draft its class's components, and fills them. It returns the properties that must wait for the entities.
func (d *Draft) build(c *class) (later []mapfile.Property) {
	d.Add(c.components...)
	if c.build != nil {
		c.build(d)
	}
	for _, p := range d.Data.Properties {
		switch {
		case slices.Contains(d.taken, enum.Fold(p.Name)):
		case c.prefab != nil || hasReference(p.Value):
			later = append(later, p)
		default:
			d.filler.fill(d.components, d.Data, p)
		}
	}
	return later
}

func (sp *spawning) finishObjects(s *engine.System) func() {
	world := archetype.DynamicOf(s) // so the system runs alone, as reporting needs
	return func() {
		for _, u := range sp.waiting {
			if s.Alive(u.entity) { // an observer may have despawned it
				u.finish(world)
			}
		}
		sp.waiting = nil
		sp.registry.problems.flush()
	}
}

func (u *unfinished) finish(world archetype.Dynamic) {
	var ids []archetype.ComponentID
	var components []reflect.Value
	for _, info := range world.ComponentsOf(u.entity) {
		value, _ := world.Value(u.entity, info.ID)
		switch value.(type) {
		case nil, Object, engine.Position, engine.Name: // properties fill only the class's own
			continue
		case engine.Rotation:
			if u.object.Rotation != 0 { // it is the object's
				continue
			}
		}
		component := reflect.New(info.Type).Elem()
		component.Set(reflect.ValueOf(value))
		ids = append(ids, info.ID)
		components = append(components, component)
	}
	for _, p := range u.properties {
		if i, ok := u.filler.fill(components, u.object, p); ok {
			u.filler.check(u.object, p, world.Set(u.entity, ids[i], components[i].Interface()))
		}
	}
}
