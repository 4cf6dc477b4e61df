package main

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tween"
	"github.com/colonnade-engine/colonnade/render"
)

// This file shows gains and losses as floating numbers. The human, who plays at this window, gets larger ones.

const (
	captionSeconds = 1.1
	captionDrift   = 6 // world units
)

// Caption is a piece of text that drifts and fades. It is a short-lived entity of the presentation.
type Caption struct {
	Text  string
	Size  float32 // in points, before Layout.Unit scales it to the window
	Place tween.Tween[engine.Vec2]
	Color tween.Tween[render.Color]
}

// newCaption returns a caption that drifts towards the centre, so that it never leaves the arena.
func newCaption(text string, at engine.Vec2, size float32, color render.Color) Caption {
	from := inwards(at, 4)
	return Caption{
		Text:  text,
		Size:  size,
		Place: tween.Tween[engine.Vec2]{From: from, To: inwards(from, captionDrift), Seconds: captionSeconds, Easing: tween.OutQuart},
		Color: tween.Tween[render.Color]{From: color, To: color.Alpha(0), Seconds: captionSeconds, Easing: tween.InQuad},
	}
}

func signed(amount float32) string { return fmt.Sprintf("%+d", int(amount)) }

// startCaptions spawns captions for the match's events.
func startCaptions(s *engine.System) func() {
	hunters := engine.ReadResource[Hunters](s)
	captions := archetype.NewSpawner1[Caption](s)
	collected := engine.NewReader[Collected](s.Sim())
	deposited := engine.NewReader[Deposited](s.Sim())
	crashed := engine.NewReader[Crashed](s.Sim())
	restores := engine.NewReader[engine.Restored](s)
	return func() {
		// After a load or a seek, discard the waiting events: they may be from another match, with other seats.
		if drain(restores) {
			drain(collected)
			drain(deposited)
			drain(crashed)
		}
		for event := range collected.All() {
			// Gain is how much of the bounty's value the player had room to carry.
			switch h := &hunters.Seats[event.Seat]; {
			case h.Local() && event.Gain == 0:
				captions.Spawn(newCaption("Pocket full", inwards(event.At, 4), 16, red))
			case h.Local():
				captions.Spawn(newCaption(signed(event.Gain), event.At, 20, gold))
			case event.Gain > 0 && len(hunters.Seats) <= crowdedPlayers:
				captions.Spawn(newCaption(signed(event.Gain), event.At, 12, h.Color.Lerp(white, 0.4)))
			}
		}
		for event := range deposited.All() {
			captions.Spawn(newCaption(signed(event.Amount), inwards(event.At, 12), 22, seatColor(event.Seat)))
		}
		for event := range crashed.All() {
			if hunters.Seats[event.Seat].Local() && event.Loss > 0 {
				captions.Spawn(newCaption(signed(-event.Loss), event.At, 24, red))
			}
		}
	}
}

// drawCaptions moves and writes the captions. They stand still in a pause, and a restart or a load clears them.
func drawCaptions(s *engine.System) func() {
	state := engine.StateOf[GameState](s)
	layout := engine.ReadResource[Layout](s)
	restarts := engine.NewReader[GameRestarted](s.Sim())
	restores := engine.NewReader[engine.Restored](s)
	canvas := render.NewCanvas(s)
	pen := canvas.Screen(labelLayer)
	captions := archetype.NewQuery1[Caption](s)
	return func() {
		seconds := s.Delta() * effectPace(state.Current())
		restarted := drain(restarts)
		restored := drain(restores)
		for row := range captions.Rows() {
			caption := row.Get()
			at := caption.Place.Advance(seconds)
			color := caption.Color.Advance(seconds)
			if restarted || restored || caption.Color.Done() {
				s.Despawn(row.Entity())
				continue
			}
			pen.Text(caption.Text, canvas.ToScreen(at), render.TextStyle{
				Size: caption.Size * layout.Unit, Color: color, Bold: true, Align: render.Center, VAlign: render.Middle,
			})
		}
	}
}
