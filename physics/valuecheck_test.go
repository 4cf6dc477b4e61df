package physics_test

import (
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
)

func TestValidateChecksAValueThatIsNotInUse(t *testing.T) {
	app := engine.New(engine.Options{})
	physics.Install(app, physics.Settings{UnitsPerMetre: 100})
	for _, c := range []struct {
		value any
		want  string // "" if it is valid
	}{
		{&physics.Collider{Shape: physics.Circle(50)}, ""},
		{&physics.Collider{Shape: physics.Circle(50), Density: -1}, "Density"},
		{new(physics.Circle(0.05)), "radius"}, // too small only in these units
		{&physics.Body{LinearDamping: -1}, "LinearDamping"},
		{&physics.CrowdBody{Radius: 50}, ""},
		{&physics.CrowdBody{Radius: 50, Weight: -1}, "Weight"},
		{&physics.RopeJoint{Length: 100}, ""},
		{&physics.RopeJoint{Length: -100}, "in metres here"},
		{&physics.Settings{VelocityIterations: -1}, "VelocityIterations"},
		{&physics.Bounce{MinSpeed: -1}, "MinSpeed"},
		{&physics.Crowds{Passes: 99}, "Passes"},
		{new(-1), ""},
	} {
		err := physics.Validate(app.Sim(), c.value)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gave %v, want %q", c.value, err, c.want)
		}
	}
}
