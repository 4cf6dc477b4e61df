package enginetest_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

// spy notes why a test would have failed.
type spy struct {
	testing.TB
	failure string
}

func (s *spy) Fatal(args ...any) { s.Fatalf("%s", fmt.Sprint(args...)) }

func (s *spy) Fatalf(format string, args ...any) {
	s.failure = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func TestFailuresReachTheTest(t *testing.T) {
	for want, script := range map[string]func(g *enginetest.Game){
		"still waiting after 3 ticks": func(g *enginetest.Game) { g.StepUntil(3, func() bool { return false }) },
		"of tick 5: too late":         func(g *enginetest.Game) { g.Step(9) },
	} {
		app := engine.New(engine.Options{})
		app.Add(engine.Update, func(s *engine.System) func() {
			return func() {
				if s.Ticks() == 5 {
					panic("too late")
				}
			}
		})
		watcher := &spy{TB: t}
		done := make(chan struct{})
		go func() {
			defer close(done)
			script(enginetest.New(watcher, app))
		}()
		<-done
		if !strings.Contains(watcher.failure, want) {
			t.Errorf("the failure is %q, want %q", watcher.failure, want)
		}
	}
}

func TestStepUntilCountsTicks(t *testing.T) {
	g := enginetest.New(t, engine.New(engine.Options{}))
	g.Step(2)
	if n := g.StepUntil(4, func() bool { return g.Ticks() == 6 }); n != 4 {
		t.Errorf("StepUntil = %d, want 4", n)
	}
}
