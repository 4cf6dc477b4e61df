//go:build !js && !noinspector

package inspect_test

import (
	"errors"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/inspect"
)

type (
	Load  int
	Wagon struct {
		Speed float32         `colonnade:"limits=1,9"`
		Loads map[string]Load `colonnade:"limits=0,5"`
	}
)

func (l *Load) Validate() error {
	if *l%2 == 1 {
		return errors.New("it is uneven")
	}
	return nil
}

func TestAnEditKeepsToLimitsThoughAnotherFieldIsOutsideItsOwn(t *testing.T) {
	app, _ := orchard()
	wagon := app.Sim().Spawn(Wagon{Loads: map[string]Load{"hay": 2}})
	r := newRig(t, app, inspect.Options{})
	r.refused("edit", r.field(wagon, "Wagon.Loads.hay", "7"), "Loads.hay must be from 0 to 5, not 7")
	r.refused("edit", r.field(wagon, "Wagon.Loads.hay", "5"), "it is uneven")
	r.set(wagon, "Wagon.Speed", "0.5") // a step towards mending it
	r.set(wagon, "Wagon.Speed", "9")
	r.refused("edit", r.field(wagon, "Wagon.Speed", "10"), "Speed must be from 1 to 9, not 10")
}
