package tilemap_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/path"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/sketch"
)

type turret struct{ Angle float32 }

const turnedTurret = `<object id="1" type="turret" rotation="90"><properties><property name="angle" type="float" value="2"/></properties></object>`

func TestAMapThatIsRemovedAndAddedAtOnceStartsAfresh(t *testing.T) {
	r := newRig(t, sketch.Map([]string{"#"}, sketch.Objects(turnedTurret)))
	r.app.SetChecked(true)
	tilemap.Define(r.app, "turret", turret{})
	level := r.spawn(engine.Position{})
	turrets := archetype.NewQuery1[turret](r.world)
	r.app.Add(engine.Update, func(s *engine.System) func() {
		maps := archetype.Of[tilemap.Map](s)
		return func() {
			if s.Ticks() == 2 {
				maps.Remove(level)
				maps.Set(level, tilemap.Map{File: "a.tmx"})
			}
		}
	})
	r.run(1)
	r.ground().SetCell(0, 0, 0)
	for gun := range turrets.All() {
		gun.Angle = 5
	}
	r.run(3)

	equal(t, "the cell", r.ground().Cell(0, 0), 1)
	equal(t, "the number of turrets", turrets.Count(), 1)
	for gun := range turrets.All() {
		equal(t, "the turret's angle", gun.Angle, 2)
	}
}

func TestAnObjectsOwnRotationTakesNoPropertyFromItsPrefab(t *testing.T) {
	r := newRig(t, sketch.Map([]string{"#"}, sketch.Objects(turnedTurret)))
	model := r.world.Spawn(turret{})
	prefab, err := archetype.NewPrefab(r.world, model)
	r.must(err)
	r.world.Despawn(model)
	tilemap.Define(r.app, "turret", prefab)
	r.spawn(engine.Position{})
	r.run(1)
	row, _ := archetype.NewQuery1[turret](r.world).Single()
	equal(t, "the turret's angle", row.Get().Angle, 2)
}

func TestSettingACellToWhatTheNewFileSaysEndsItsEdit(t *testing.T) {
	r := newRig(t, sketch.Map([]string{"#"}))
	r.spawn(engine.Position{})
	r.run(1)
	r.ground().SetCell(0, 0, 0)
	r.reload(sketch.Map([]string{"."}))
	r.ground().SetCell(0, 0, 0)
	r.reload(sketch.Map([]string{"~"}))
	equal(t, "the cell", r.ground().Cell(0, 0), sketch.Cells['~'])
}

func TestALayerWithParallaxTakesNoSolidityFromItsMap(t *testing.T) {
	r := newRig(t, sketch.Map([]string{`".`}, sketch.Layer(`name="Sky" parallaxx="0.5"`, "", []string{`""`})))
	tilemap.Assume(r.app, "", "solid", true)
	r.spawn(engine.Position{})
	r.run(1)
	equal(t, "the cost of the ground", r.maps.First().Costs().Cost(0, 0), path.Blocked)
	equal(t, "the cost in front of the sky", r.maps.First().Costs().Cost(1, 0), path.Open)
}

func TestAShapeThatIsNotOneWayBlocksPathsInAOneWayTile(t *testing.T) {
	r := newRig(t, []byte(`<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="post" tilewidth="16" tileheight="16"><image source="post.png" width="16" height="16"/>
  <tile id="0"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup>
   <object id="1" width="16" height="4"/>
   <object id="2" x="6" width="4" height="16"><properties><property name="one_way" type="bool" value="false"/></properties></object>
  </objectgroup></tile></tileset>
 <layer name="Ground" width="1" height="1"><data encoding="csv">1</data></layer></map>`))
	r.spawn(engine.Position{})
	r.run(1)
	equal(t, "the cost", r.maps.First().Costs().Cost(0, 0), path.Blocked)
}
