package render

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tween"
)

func TestMistakesInAKindAreNamed(t *testing.T) {
	nan := float32(math.NaN())
	sheet := Sprite{Image: addImages(t, engine.New(engine.Options{}), 1)[0]}
	for want, kind := range map[string]ParticleKind{
		"Life has a Min of 2, above its Max of 0": {Life: Range{Min: 2}},
		"Life is +Inf":                 {Life: Range{1, float32(math.Inf(1))}},
		"Life.Min is -1":               {Life: Range{-1, 1}},
		"Speed is NaN":                 {Speed: Range{0, nan}},
		"Gravity is +Inf":              {Gravity: xy(0, float32(math.Inf(1)))},
		"Drag is -2":                   {Drag: -2},
		"a stop of Sizes is -1":        {Sizes: []float32{1, -1}},
		"a number of Area is NaN":      {Area: Circle(nan)},
		"Limit is -5":                  {Limit: -5},
		"a Sprite, and also a Shape":   {Sprite: sheet, Shape: Circle(1)},
		"Frames, but no Sprite":        {Frames: 3},
		"RandomFrame, and Frames is 0": {Sprite: sheet, RandomFrame: true},
		"70000 Frames":                 {Sprite: sheet, Frames: 70000},
		"no Angle or Spin":             {Stretch: 1, Spin: Range{0, 1}},
		"Outward, but no Area":         {Outward: true},
		"Blend is 9":                   {Blend: 9},
		"Easing(200)":                  {ColorEasing: tween.Easing(200)},
	} {
		r := newParticleRig(t)
		r.Burst(&kind, Burst{Count: 1})
		wantParticleError(t, r.Frame(0), want)

		r = newParticleRig(t)
		changed := &ParticleKind{}
		r.Burst(changed, Burst{Count: 1})
		r.run(0)
		*changed = kind
		wantParticleError(t, r.Frame(0), want)

		r = newParticleRig(t)
		r.View().Spawn(Emitter{Kind: &kind, Rate: 100, Prewarm: true})
		wantParticleError(t, r.Frame(0), want)

		wantParticlePanic(t, want, func() { BurstOn(engine.New(engine.Options{}), &kind, func(int) Burst { return Burst{} }) })
	}
}

func TestMisuseOfParticlesIsNamed(t *testing.T) {
	r := newParticleRig(t)
	wantParticlePanic(t, "At is NaN", func() { r.Burst(nil, Burst{At: xy(float32(math.NaN()), 0)}) })
	wantParticlePanic(t, "Count is -1", func() { r.Burst(nil, Burst{Count: -1}) })
	wantParticlePanic(t, "Size is -1", func() { r.Burst(nil, Burst{Size: -1}) })
	wantParticlePanic(t, "not negative", func() { r.Particles.SetTimeScale(-1) })

	r.View().Spawn(Emitter{Rate: -3})
	wantParticleError(t, r.Frame(0), "Rate is -3")

	r = newParticleRig(t)
	r.Sim().Spawn(Emitter{})
	wantParticleError(t, r.Frame(0), "the simulation has an Emitter")

	setUp := func(s *engine.System) func() {
		ParticlesOf(s)
		return func() {}
	}
	app, _ := newApp()
	app.Add(engine.Update, setUp)
	wantParticlePanic(t, "in a system of the simulation", func() { panic(app.Frame(0)) })
	app = engine.New(engine.Options{})
	app.Add(engine.Draw, setUp)
	wantParticlePanic(t, "call render.Install", func() { panic(app.Frame(0)) })
}

func wantParticleError(t *testing.T, err any, words string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), words) {
		t.Errorf("got %v, want %q", err, words)
	}
}

func wantParticlePanic(t *testing.T, words string, misuse func()) {
	t.Helper()
	defer func() {
		t.Helper()
		wantParticleError(t, recover(), words)
	}()
	misuse()
}

func TestCheckedModeFindsNoFaultWithParticles(t *testing.T) {
	kind := &ParticleKind{Sizes: []float32{1, 2}}
	r := newParticleRig(t, burstOnBlasts, func(app *engine.App) {
		app.SetChecked(true)
		archetype.Of[exhaust](app.Sim())
		EmitFrom(app, func(e exhaust) Emitter { return Emitter{Rate: e.Rate} })
		app.Add(engine.Draw, func(s *engine.System) func() {
			return func() { kind.Gravity.X += s.Delta() } // a wind, which the system need not declare
		})
	})
	r.Sim().Spawn(engine.Position{}, exhaust{Rate: 20})
	r.View().Spawn(Emitter{Kind: kind, Rate: 40})
	r.Command(0, blast{})
	r.play(0.5, 10)
	r.wantCount("from three sources", 10+20+1)
	if warnings := r.Warnings(); len(warnings) > 0 {
		t.Error(warnings)
	}
}
