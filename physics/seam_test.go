package physics

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

func (r *rig) tile(x, y float32) { r.spawn(x, y, Body{Type: Static}, Collider{Shape: Box(1, 1)}) }

func TestABoxSlidesAlongAFloorOfTiles(t *testing.T) {
	for speed := float32(-9.35); speed < 10; speed += 1.2 {
		r := newRig(t, earth)
		for x := range 25 {
			r.tile(float32(x-12), -0.5)
		}
		hero := r.spawn(0, 0.6, Body{FixedRotation: true}, Collider{Shape: Box(0.6, 1)})
		r.run(20)
		set(r, hero, engine.Velocity{X: speed})
		for range 60 {
			r.run(1)
			for _, touch := range r.touches(hero) {
				nearPoint(t, "a normal", touch.Normal, xy(0, 1), 1e-3)
			}
		}
		near(t, "the way gone", r.at(hero).X, speed, 0.01)
	}
}

func TestAWallOfTilesGivesNoFooting(t *testing.T) {
	for height := float32(12); height < 13; height += 0.05 {
		r := newRig(t, earth)
		for y := range 15 {
			r.tile(0.5, float32(y))
		}
		hero := r.spawn(-0.4, height, Body{FixedRotation: true}, Collider{Shape: Box(0.6, 1)})
		set(r, hero, engine.Velocity{})
		for range 60 {
			get[engine.Velocity](r, hero).X = 5
			r.run(1)
			if r.ask().OnGround(hero) {
				t.Fatalf("from %v, it stands on the wall at %v", height, r.at(hero))
			}
		}
		near(t, "the fall", height-r.at(hero).Y, 5, 0.1)
	}
}

func TestALowStepAmongTilesStillStopsABox(t *testing.T) {
	r := newRig(t, earth)
	r.tile(0, -0.5)
	r.tile(1, -0.5)
	r.tile(2, -0.45)
	hero := r.spawn(0, 0.52, Body{FixedRotation: true}, Collider{Shape: Box(0.6, 1)})
	set(r, hero, engine.Velocity{X: 3})
	r.run(60)
	near(t, "where it stopped", r.at(hero).X, 1.2, 0.03)
}
