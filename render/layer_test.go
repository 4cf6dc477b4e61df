package render

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

// except returns the result of Except, or the words of its panic.
func except(r LayerRange, from, to Layer) (result LayerRange, refusal string) {
	defer func() {
		if p := recover(); p != nil {
			refusal = fmt.Sprint(p)
		}
	}()
	return r.Except(from, to), ""
}

// The model of a range is a string, with an x for each of the layers 0 to 8 that it has. Every cut is tried on every range
// that cuts can reach.
func TestExceptAgreesWithASetOfLayers(t *testing.T) {
	ranges := map[string]LayerRange{" xxxxxxx ": Layers(1, 7)}
	for queue := []string{" xxxxxxx "}; len(queue) > 0; queue = queue[1:] {
		model := queue[0]
		for from := range len(model) {
			for to := from; to < len(model); to++ {
				want := model[:from] + strings.Repeat(" ", to-from+1) + model[to+1:]
				got, refusal := except(ranges[model], Layer(from), Layer(to))
				if twoGaps := len(strings.Fields(want)) > 2; twoGaps != strings.Contains(refusal, "only one gap") {
					t.Fatalf("%q without %d to %d: the refusal is %q", model, from, to, refusal)
				}
				if refusal != "" {
					continue
				}
				for layer, mark := range want {
					if got.contains(int32(layer)) != (mark == 'x') {
						t.Fatalf("%q without %d to %d: got %+v", model, from, to, got)
					}
				}
				if known, seen := ranges[want]; !seen {
					ranges[want] = got
					queue = append(queue, want)
				} else if known != got {
					t.Fatalf("%q is both %+v and %+v", want, known, got)
				}
			}
		}
	}
}

func TestExceptAtTheLimits(t *testing.T) {
	var all LayerRange
	if got := all.Except(math.MinInt16, 4).Except(7, math.MaxInt16); got != Layers(5, 6) {
		t.Errorf("without both ends: %+v", got)
	}
	ends := all.Except(math.MinInt16+1, math.MaxInt16-1)
	if !ends.contains(math.MinInt16) || ends.contains(0) || !ends.contains(math.MaxInt16) {
		t.Errorf("with only the ends: %+v", ends)
	}
	if _, refusal := except(all, 3, 2); !strings.Contains(refusal, "swap them") {
		t.Errorf("backwards: %q", refusal)
	}
}

func TestAMinimapDoesNotWidenWhatIsInSightInItsGap(t *testing.T) {
	app, _ := newApp()
	app.Sim().Spawn(engine.Position{X: 100}, engine.Name("hero"))
	app.View().Spawn(Camera{Layers: LayersUpTo(8)})
	app.View().Spawn(Camera{Layers: Layers(-1, 9).Except(0, 8)},
		Target{Name: "map", Size: image.Pt(100, 100)}, Framing{Name: "hero", MaxZoom: 1.0 / 32})
	near := RectAt(-640, -360, 1280, 720)
	far := RectAt(-1500, -1600, 3200, 3200)
	app.Add(engine.Draw, func(s *engine.System) func() {
		canvas := NewCanvas(s)
		return func() {
			for layer, want := range map[Layer]Rect{-2: near, -1: far, 0: near, 8: near, 9: far, 10: {}} {
				if got := canvas.World(layer).Visible(); got != want {
					t.Errorf("layer %d: got %v, want %v", layer, got, want)
				}
			}
		}
	})
	frame(t, app)
}

func TestARangeWithoutAGapKeepsItsReleasedHash(t *testing.T) {
	hashOf := func(r LayerRange) engine.Hash {
		app := engine.New(engine.Options{Workers: 1})
		app.Sim().Spawn(r)
		hash, err := app.Hash()
		must(t, err)
		return hash
	}
	const released = 0xb9fc6cdb452d0528
	if got := hashOf(Layers(1, 7)); got != released {
		t.Errorf("got %v", got)
	}
	if hashOf(Layers(1, 7).Except(2, 3)) == released {
		t.Error("the gap is not hashed")
	}
}
