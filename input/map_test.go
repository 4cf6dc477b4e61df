package input_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

func TestRebind(t *testing.T) {
	defaults := input.Map{forward: {input.KeyW, input.KeyArrowUp}, fire: {input.GamepadA, input.KeySpace}}
	before := fmt.Sprint(defaults)
	for _, c := range []struct {
		action engine.Action
		key    input.Key
		want   string
	}{
		{forward, input.MouseLeft, "map[0:[MouseLeft Up] 1:[GamepadA Space]]"},
		{forward, input.KeyArrowUp, before},
		{forward, input.GamepadB, "map[0:[W Up GamepadB] 1:[GamepadA Space]]"},
		{fire, input.KeyArrowUp, "map[0:[W Space] 1:[GamepadA Up]]"},
		{forward, input.GamepadA, "map[0:[W Up GamepadA] 1:[Space]]"},
		{2, input.KeyW, "map[0:[Up] 1:[GamepadA Space] 2:[W]]"},
	} {
		m := maps.Clone(defaults)
		changed := m.Rebind(c.action, c.key)
		if got := fmt.Sprint(m); got != c.want || changed != (got != before) {
			t.Errorf("%v to action %d gives %s, changed %v; want %s", c.key, c.action, got, changed, c.want)
		}
		expect(t, m.Conflicts())
	}
	expect(t, []string{fmt.Sprint(defaults)}, before)
}

func TestConflicts(t *testing.T) {
	m := input.Map{0: {input.KeyA, input.KeyA}, 1: {input.KeyB}, 2: {input.KeyB}}
	expect(t, m.Conflicts(), input.KeyB)
	expect(t, m.Actions(input.KeyB), 1, 2)
	m.Rebind(2, input.KeyB)
	expect(t, m.Actions(input.KeyB), 2)
}

func TestASystemRebindsAtTheNextPress(t *testing.T) {
	r := newRig(t)
	r.app.SetChecked(true)
	m := input.Map{fire: {input.KeySpace}}
	listening := true
	r.app.Add(engine.Sample, func(s *engine.System) func() {
		state := engine.ReadResource[input.State](s)
		bindings := engine.Resource[input.Bindings](s)
		return func() {
			if key, ok := state.AnyPressed(); ok && listening {
				m.Rebind(fire, key)
				bindings.Bind(0, m)
				listening = false
			}
		}
	})
	for _, key := range []input.Key{input.KeyJ, input.KeySpace, input.KeyJ} {
		r.Tap(key)
		r.tick()
	}
	expect(t, r.seats[0], edges{}, edges{}, edges{none, firing, firing})
}

func TestKeysInTOML(t *testing.T) {
	var file struct {
		Fire []input.Key `toml:"fire"`
	}
	if err := toml.Unmarshal([]byte(`fire = ["SPACE", "gamepad_a", "left stick up", "wheelup"]`), &file); err != nil {
		t.Fatal(err)
	}
	text, err := toml.Marshal(file)
	if want := "fire = ['Space', 'GamepadA', 'LeftStickUp', 'WheelUp']"; err != nil || strings.TrimSpace(string(text)) != want {
		t.Errorf("wrote %q, %v; want %q", text, err, want)
	}
}
