package ui_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/ui"
)

func TestALonePlayerWorksTheMenuWithEverySeatsDevices(t *testing.T) {
	c := newCouch(t)
	c.app.SetChecked(true)
	c.open[1] = false
	c.bindings.SetPlayers(1)
	keys := c.bindings.Map(0)
	c.seats[0] = ui.Seat{Up: keys[left], Down: keys[right], Accept: keys[fire]}
	c.settle()

	c.tap(input.KeyS, input.KeyEnter)
	c.tap(input.KeyArrowDown, input.KeySpace)
	c.push(1, input.GamepadUp, input.GamepadA)
	c.settle()
	expect(t, "the choices", c.chosen, [2]string{"BCB", ""})
	expect(t, "what the game got", c.got, [2]engine.Actions{})
}
