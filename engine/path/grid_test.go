package path

import (
	"fmt"
	"image"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

var (
	nan = float32(math.NaN())
	inf = float32(math.Inf(1))
)

func vec(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

func wantPanic(t *testing.T, want string, call func()) {
	t.Helper()
	defer func() {
		t.Helper()
		got := fmt.Sprint(recover())
		if !strings.Contains(got, want) {
			t.Errorf("the panic is %q, want one with %q", got, want)
		}
	}()
	call()
}

func TestGridPlacesCells(t *testing.T) {
	g := NewGrid(image.Rect(-3, -2, 4, 5))
	if got := g.Center(0, 0); got != vec(0.5, -0.5) {
		t.Errorf("cell (0,0) is at %v", got)
	}
	for _, steps := range [][2]engine.Vec2{{vec(49, 0), vec(0, -49)}, {vec(32, -16), vec(-32, -16)}} {
		origin := vec(100, 50)
		g.Place(origin, steps[0], steps[1])
		for y := -2; y < 5; y++ {
			for x := -3; x < 4; x++ {
				corner := origin.Add(steps[0].Mul(float32(x))).Add(steps[1].Mul(float32(y)))
				for _, position := range []engine.Vec2{corner, g.Center(x, y)} {
					if got := image.Pt(g.CellAt(position)); got != image.Pt(x, y) {
						t.Errorf("%v is in cell %v, want (%d,%d)", position, got, x, y)
					}
				}
			}
		}
	}
	for _, position := range []engine.Vec2{vec(nan, 0), vec(0, inf), vec(-1e30, 1e30)} {
		if g.Cost(g.CellAt(position)) != Blocked {
			t.Errorf("%v is in the grid", position)
		}
	}
}

func TestGridForgetsItsEdits(t *testing.T) {
	bounds := image.Rect(-3, -2, 4, 5)
	edited := NewGrid(bounds)
	edited.SetCost(-3, 4, Blocked)
	edited.SetCost(1, 1, 9)
	edited.SetCost(1, 1, 4)
	edited.SetCost(-3, 4, Open)
	direct := NewGrid(bounds)
	direct.SetCost(1, 1, 4)
	if !reflect.DeepEqual(edited, direct) || edited.Cost(1, 1) != 4 {
		t.Errorf("the grids differ: %v and %v", edited, direct)
	}
}

func TestGridRefusesMisuse(t *testing.T) {
	g := NewGrid(image.Rect(0, 0, 2, 2))
	wantPanic(t, "outside the grid", func() { g.SetCost(2, 0, Open) })
	wantPanic(t, "no area", func() { g.Place(vec(0, 0), vec(1, 1), vec(2, 2)) })
	wantPanic(t, "no area", func() { g.Place(vec(nan, 0), vec(1, 0), vec(0, 1)) })
	wantPanic(t, "negative size", func() { NewGrid(image.Rectangle{Max: image.Pt(-1, 1)}) })
	wantPanic(t, "more than", func() { NewGrid(image.Rect(0, 0, 10000, 10000)) })
	wantPanic(t, "reach beyond", func() { NewGrid(image.Rect(1<<30, 0, 1<<30+1, 1)) })
}
