package fsm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/fsm"
)

func Example() {
	type guard struct{ noise int }
	const asleep, alert = 0, 1
	machine := fsm.Machine[int, *guard]{
		asleep: {Update: func(g *guard) int {
			if g.noise > 1 {
				return alert
			}
			return asleep
		}},
		alert: {Enter: func(g *guard) { fmt.Println("woken by noise", g.noise) }},
	}

	var state fsm.State[int] // would live in a component
	for noise := range 4 {
		machine.Step(&state, &guard{noise})
	}
	// Output: woken by noise 2
}

func TestEveryExitFollowsItsEnter(t *testing.T) {
	var log []string
	machine := fsm.Machine[string, string]{}
	for _, name := range []string{"a", "b"} {
		machine[name] = fsm.Behavior[string, string]{
			Enter:  func(string) { log = append(log, "enter "+name) },
			Update: func(next string) string { log = append(log, "update "+name); return next },
			Exit:   func(string) { log = append(log, "exit "+name) },
		}
	}
	state := fsm.State[string]{Current: "a"}
	machine.Step(&state, "a")
	machine.Step(&state, "b")
	machine.Step(&state, "b")
	if state.Current != "b" || state.Previous != "a" || state.Steps != 1 {
		t.Errorf("state = %+v", state)
	}
	machine.Go(&state, "b", "")
	want := "enter a, update a, update a, exit a, enter b, update b, exit b, enter b"
	if got := strings.Join(log, ", "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}

	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "state c") || log[len(log)-1] != "enter b" {
			t.Errorf("an unknown state gave %q after %q", message, log[len(log)-1])
		}
	}()
	machine.Go(&state, "c", "")
}
