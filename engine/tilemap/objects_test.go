package tilemap_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/sketch"
)

type (
	Facing uint8
	Health int
	Colour struct{ R, G, B, A uint8 }
	Guard  struct {
		Speed    float32
		Facing   Facing
		Alarms   Facing
		Awake    bool
		Greeting string
		Tint     Colour
		Portrait asset.Image
		Loot     struct{ Coins, Gems int }
		Post     archetype.Entity
		Route    []int
		secret   int
	}
	Cart struct{ Speed, Load float32 }
)

func (f Facing) String() string { return [...]string{"Nowhere", "Left", "Right", "Both", "UpHill"}[f] }

func property(name, kind, value string) string {
	return fmt.Sprintf(`<property name=%q type=%q value=%q/>`, name, kind, value)
}

func object(id int, attributes string, properties ...string) string {
	return fmt.Sprintf(`<object id="%d" %s><properties>%s</properties></object>`, id, attributes, strings.Join(properties, ""))
}

func withObjects(objects ...string) []byte { return sketch.Map(small, sketch.Objects(objects...)) }

// entities returns the entities of the objects that have an ID.
func (r *rig) entities(id int) (found []archetype.Entity) {
	for row := range archetype.NewQuery1[tilemap.Object](r.world, archetype.Read[tilemap.Object]()).Rows() {
		if row.Get().ID == id {
			found = append(found, row.Entity())
		}
	}
	return found
}

func (r *rig) entity(id int) archetype.Entity {
	r.t.Helper()
	found := r.entities(id)
	if len(found) != 1 {
		r.t.Fatalf("object %d has %d entities", id, len(found))
	}
	return found[0]
}

func valueOf[T any](r *rig, id int) T {
	r.t.Helper()
	value, _ := archetype.ReadOf[T](r.world).Value(r.entity(id))
	return value
}

func TestPropertiesFillFields(t *testing.T) {
	r := newRig(t, withObjects(
		object(1, `type="night_guard" name="Bob" x="16" y="8" width="20" height="10"`,
			property("Guard.speed", "int", "3"), property("facing", "string", "up_hill"), property("alarms", "string", "Left,Right"),
			property("awake", "bool", "true"), property("greeting", "string", "Halt"), property("tint", "color", "#80ff0001"),
			property("portrait", "file", "art/bob.png"), property("post", "object", "2"), property("health", "int", "7"),
			`<property name="loot" type="class"><properties>`+property("gems", "int", "2")+`</properties></property>`),
		object(2, `x="5" y="6"`),
		object(3, `type="NightGuard" gid="2147483656" x="32" y="32" width="16" height="16" rotation="90"`),
		object(4, `gid="8" x="32" y="32" width="16" height="16"`)))
	template := Guard{Speed: 1, Route: []int{1, 2}}
	template.Loot.Coins = 9
	tilemap.Define(r.app, "Night guard", template, Health(1), Cart{})
	level := r.spawn(engine.Position{X: 100})
	r.must(r.app.Start())

	want := template
	want.Speed, want.Facing, want.Alarms, want.Awake, want.Greeting = 3, 4, 3, true, "Halt"
	want.Tint, want.Portrait, want.Post, want.Loot.Gems = Colour{255, 0, 1, 128}, asset.ImageAt("art/bob.png"), r.entity(2), 2
	if got := valueOf[Guard](r, 1); !reflect.DeepEqual(got, want) {
		t.Errorf("the guard is %+v, want %+v", got, want)
	}
	equal(t, "the health", valueOf[Health](r, 1), 7)
	equal(t, "the name", valueOf[engine.Name](r, 1), "Bob")
	equal(t, "the position", valueOf[engine.Position](r, 1), engine.Position{X: 126, Y: -13})
	equal(t, "the size", valueOf[tilemap.Object](r, 1).Size, vec(20, 10))
	equal(t, "the map", valueOf[tilemap.Object](r, 1).Map, level)
	equal(t, "a point's position", valueOf[engine.Position](r, 2), engine.Position{X: 105, Y: -6})
	equal(t, "a turned tile's position", valueOf[engine.Position](r, 3), engine.Position{X: 140, Y: -40})
	equal(t, "its angle", valueOf[engine.Rotation](r, 3).Angle, -math.Pi/2)
	equal(t, "its cell", valueOf[tilemap.Object](r, 3).Cell, 2147483656)
	equal(t, "two guards share a slice", &valueOf[Guard](r, 1).Route[0] == &valueOf[Guard](r, 3).Route[0], false)
	equal(t, "the number of entities for scenery", len(r.entities(4)), 0)
}

func TestMistakesInObjectsNameTheirPlaces(t *testing.T) {
	r := newRig(t, withObjects(
		object(1, `type="guard"`, property("awake", "string", "yes"), property("facing", "string", "Down"), property("health", "float", "1.5"),
			property("post", "object", "99"), property("secret", "int", "1"), property("speed", "float", "2"), property("load", "int", "4")),
		object(2, `type="sentry"`), object(3, `type="sentry"`),
		object(4, ``, property("speed", "int", "1")),
		object(5, ``, property("solid", "bool", "true"))))
	tilemap.Define(r.app, "guard", Guard{secret: 5}, Health(1), Cart{})
	r.spawn(engine.Position{})
	r.spawn(engine.Position{})
	r.run(3)
	r.expect(
		`a.tmx:16: layer "Things", object 2: nothing handles the class "sentry"`,
		`object 4: property "speed" fills nothing`,
		`object 5: the object is solid, but has no outline`,
		`a.tmx:15: layer "Things", object 1: property "awake": it is the text "yes", which a field of type bool cannot hold`,
		`unknown name "Down"; the names are Nowhere, Left, Right, Both, UpHill`,
		`property "health": it is 1.5`,
		`property "secret": no component`,
		`Guard and Cart each have that field; call the property Guard.speed`,
		`property "post": it refers to an object that is not in this map`)
	cart, _ := archetype.ReadOf[Cart](r.world).Value(r.entities(1)[0])
	equal(t, "the cart", cart, Cart{Load: 4})
}

func TestPrefabsAndFunctions(t *testing.T) {
	r := newRig(t, withObjects(
		object(1, `type="guard" x="3"`, property("speed", "int", "4")),
		`<object id="2" type="cart" x="10" y="10"><properties>`+property("heavy", "bool", "true")+property("speed", "int", "6")+
			`</properties><polyline points="0,0 30,40"/></object>`))
	workshop := archetype.NewWorld()
	root := workshop.Spawn(Guard{})
	archetype.Of[Guard](workshop).Get(root).Post = workshop.Spawn(Health(2), engine.ChildOf{Parent: root})
	prefab, err := archetype.NewPrefab(workshop, root)
	r.must(err)
	tilemap.Define(r.app, "guard", prefab)
	var points []engine.Vec2
	tilemap.Define(r.app, "cart", Cart{}, func(d *tilemap.Draft) {
		var heavy bool
		if d.Property("Heavy", &heavy) && heavy {
			d.Add(Cart{Load: 100})
		}
		points = d.Points
		d.Position.Y++
	})
	level := r.spawn(engine.Position{})
	r.run(1)

	guard := valueOf[Guard](r, 1)
	parent, _ := archetype.RelationOf[engine.ChildOf](r.world).Target(guard.Post)
	equal(t, "the speed", guard.Speed, 4)
	equal(t, "the parent of the prefab's child", parent, r.entity(1))
	equal(t, "the cart", valueOf[Cart](r, 2), Cart{Speed: 6, Load: 100})
	equal(t, "its position", valueOf[engine.Position](r, 2), engine.Position{X: 10, Y: -9})
	equal(t, "its points", slices.Equal(points, []engine.Vec2{{}, vec(30, -40)}), true)
	r.must(r.snapshot().Portable())
	r.world.Despawn(level)
	equal(t, "the prefab's child lives", r.world.Alive(guard.Post), false)
}

func TestAReloadSpawnsOnlyTheObjectsThatChanged(t *testing.T) {
	hero := object(1, `type="guard"`, property("post", "object", "3"))
	coin := object(2, `type="cart"`)
	r := newRig(t, withObjects(hero, coin, object(3, `type="cart" x="1"`), object(4, `type="cart"`)))
	tilemap.Define(r.app, "guard", Guard{})
	tilemap.Define(r.app, "cart", Cart{})
	r.spawn(engine.Position{})
	r.run(1)
	first := r.entity(1)
	archetype.Of[engine.Position](r.world).Get(first).X = 500
	r.world.Despawn(r.entity(2))
	before := r.snapshot()

	check := func() {
		t.Helper()
		equal(t, "the hero", r.entity(1), first)
		equal(t, "its place", valueOf[engine.Position](r, 1).X, 500)
		equal(t, "its reference", valueOf[Guard](r, 1).Post, r.entity(3))
		equal(t, "the moved object", valueOf[engine.Position](r, 3).X, 2)
		equal(t, "the taken, the deleted and the added", fmt.Sprint(len(r.entities(2)), len(r.entities(4)), len(r.entities(5))), "0 0 1")
	}
	r.reload(sketch.Map([]string{"###", "###"}, sketch.Objects(object(5, `type="cart"`), hero, coin, object(3, `type="cart" x="2"`))))
	check()

	// A save from before the edit catches up in the same way.
	other := newRig(t, r.files["a.tmx"].Data)
	tilemap.Define(other.app, "guard", Guard{})
	tilemap.Define(other.app, "cart", Cart{})
	other.load(before)
	other.run(1)
	other.expect("a.tmx")
	r = other
	check()
}

func TestAnObjectOutlastsTheRenumberingOfItsTile(t *testing.T) {
	file := func(firstTiles int) []byte {
		return fmt.Appendf(nil, `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
			<tileset firstgid="1" name="a" tilewidth="16" tileheight="16" tilecount="%d" columns="1"><image source="a.png" width="16" height="%d"/></tileset>
			<tileset firstgid="%d" name="b" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="b.png" width="16" height="16"/></tileset>
			<objectgroup><object id="1" name="hero" gid="%[3]d" width="16" height="16"/></objectgroup></map>`, firstTiles, 16*firstTiles, firstTiles+1)
	}
	r := newRig(t, file(1))
	r.spawn(engine.Position{})
	r.run(1)
	hero := r.entity(1)
	r.reload(file(3))
	equal(t, "the hero", r.entity(1), hero)
	equal(t, "its tileset", r.maps.First().Data().Tiles[valueOf[tilemap.Object](r, 1).Cell.Tile()].Tileset, "b")
}

func TestObjectsAreSpawnedOnceAndGoWithTheirMap(t *testing.T) {
	type Place int
	build := func() *rig {
		r := newRigWith(t, engine.Options{SyncTest: true}, withObjects(object(1, `type="cart"`)))
		r.files["b.tmx"] = &fstest.MapFile{Data: withObjects(object(2, `type="cart"`))}
		tilemap.Define(r.app, "cart", Cart{})
		engine.AddState(r.world, Place(0))
		engine.OnEnter(r.app, Place(0), func(s *engine.System) func() {
			spawner := archetype.NewSpawner(s)
			return func() { spawner.Spawn(engine.Scene[Place]{}, engine.Position{}, tilemap.Map{File: "a.tmx"}) }
		})
		r.app.SetChecked(true)
		return r
	}
	r := build()
	r.run(2)
	first := r.entity(1)
	r.ground().SetCell(0, 1, 0)
	engine.StateOf[Place](r.world).Go(0)
	r.run(1)
	equal(t, "the restart kept the entity", r.entity(1) == first, false)
	equal(t, "the cell after a restart", r.ground().Cell(0, 1), 1)

	loaded := build()
	loaded.load(r.snapshot())
	loaded.run(2)
	equal(t, "the loaded entity", loaded.entity(1), r.entity(1))

	clone := r.world.Clone(r.maps.First().Entity())
	r.run(1)
	equal(t, "the number of entities with a clone", len(r.entities(1)), 2)
	maps := archetype.Of[tilemap.Map](r.world)
	maps.Get(clone).File = "b.tmx"
	r.run(1)
	equal(t, "the numbers after a change of file", fmt.Sprint(len(r.entities(1)), len(r.entities(2))), "1 1")
	maps.Disable(clone)
	r.run(1)
	equal(t, "the number while the Map is disabled", len(r.entities(2)), 1)
	maps.Remove(clone)
	r.run(1)
	equal(t, "the number without the Map", len(r.entities(2)), 0)
	equal(t, "the warnings", fmt.Sprint(r.app.Warnings()), "[]")
}
