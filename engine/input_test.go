package engine_test

import (
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

func TestDirectionPrefersHeldActionsToTheStick(t *testing.T) {
	const left, right, down, up, fire engine.Action = 3, 63, 0, 7, 1
	diagonal := math.Float32frombits(0x3f3504f3) // the float32 nearest to √½
	stick := engine.Vec2{X: 0.25, Y: -0.5}
	for _, c := range []struct {
		held []engine.Action
		want engine.Vec2
	}{
		{nil, stick},
		{[]engine.Action{fire}, stick},
		{[]engine.Action{left}, engine.Vec2{X: -1}},
		{[]engine.Action{up, fire}, engine.Vec2{Y: 1}},
		{[]engine.Action{right, down}, engine.Vec2{X: diagonal, Y: -diagonal}},
		{[]engine.Action{left, right, down}, engine.Vec2{Y: -1}},
		{[]engine.Action{left, right}, engine.Vec2{}},
	} {
		in := engine.Input{Held: engine.Actions(0).With(c.held...), Stick: stick}
		if got := in.Direction(left, right, down, up); got != c.want {
			t.Errorf("with %v held, the direction is %v, want %v", c.held, got, c.want)
		}
	}
}
