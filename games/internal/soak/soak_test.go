//go:build cgo

package soak

import (
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/physics"
)

// leaky is a game that does nothing but call leak at each restart.
func leaky(t *testing.T, leak func(*engine.App)) (report string, err error) {
	game := launcher.Game[struct{}]{
		Name:  "leaky",
		Setup: func(struct{}) launcher.Setup { return launcher.Setup{Width: 16, Height: 16} },
		Simulate: func(app *engine.App, _ struct{}, _ bool) {
			physics.Install(app, physics.Settings{})
			archetype.Of[engine.Name](app.Sim())
		},
	}
	return play(t, 6*time.Second, game, leak)
}

func TestASoundGamePasses(t *testing.T) {
	report, err := leaky(t, func(*engine.App) {})
	if want := "17 restarts (0 after a whole match)"; err != nil || !strings.Contains(report, want) || strings.Contains(report, " 0 rewinds") {
		t.Errorf("%v\n%s", err, report)
	}
}

func TestPlantedLeaksAreCaught(t *testing.T) {
	var hoard [][]byte
	for gauge, leak := range map[string]func(*engine.App){
		"live heap in KiB":   func(*engine.App) { hoard = append(hoard, make([]byte, 128<<10)) },
		"goroutines":         func(*engine.App) { go func() { <-t.Context().Done() }() },
		"box2d bodies":       func(app *engine.App) { app.Sim().Spawn(engine.Position{}, physics.Body{}) },
		"simulated entities": func(app *engine.App) { app.Sim().Spawn(engine.Name("lost")) },
		"presented entities": func(app *engine.App) {
			for range 16 {
				app.View().Spawn(engine.Name("lost"))
			}
		},
	} {
		t.Run(gauge, func(t *testing.T) { catches(t, gauge, leak) })
	}
}

func catches(t *testing.T, gauge string, leak func(*engine.App)) {
	t.Helper()
	if report, err := leaky(t, leak); err == nil || !strings.Contains(err.Error(), gauge+" grew") {
		t.Errorf("the verdict is %v\n%s", err, report)
	}
}

func TestWarmingUpAndBusyMomentsAreNoLeaks(t *testing.T) {
	g := gauge{readings: []int{1, 50, 90, 99, 100, 100, 100, 100, 100, 500, 100, 100, 100, 700, 800, 900}}
	if err := g.verdict(); err != nil {
		t.Error(err)
	}
}

func TestARestartMustWork(t *testing.T) {
	game := launcher.Game[struct{}]{Name: "stuck", Simulate: func(*engine.App, struct{}, bool) {}, Over: func(*engine.App) bool { return true }}
	if _, err := play(t, time.Minute, game, func(*engine.App) {}); err == nil || !strings.Contains(err.Error(), "still over") {
		t.Errorf("the verdict is %v", err)
	}
}
