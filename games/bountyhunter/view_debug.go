package main

import (
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
)

// This file holds two aids for developers: debug lines for the computer players, and a table of the physics bodies. A
// computer player has two sensors: a fan-shaped radar that finds prizes, and a box ahead of it, the avoider, that finds
// other players, which are its threats.

const radarSegments = 16 // the straight lines that make up the arc of the radar's fan

var (
	radarColor   = render.RGB(0.4, 0.4, 0.4)
	avoiderColor = render.RGB(0.5, 0.08, 0.08)
	threatColor  = render.RGB(1, 0, 0)
	targetColor  = render.RGB(0, 1, 0)
)

// Console is the presentation resource that takes text for a developer.
type Console struct{ io.Writer }

// drawSensors draws each computer player's debug lines: its radar, its avoider, its threats and its goal.
func drawSensors(s *engine.System) func() {
	rules := &engine.ReadResource[Rules](s.Sim()).Computer
	hunters := engine.ReadResource[Hunters](s) // each player's place and state in this frame
	pen := render.NewCanvas(s).Debug()
	computers := archetype.NewQuery3[Player, Brain, Avoider](s.Sim())
	players := archetype.ReadOf[Player](s.Sim())
	return func() {
		if !pen.Active() {
			return
		}
		for row := range computers.Rows() {
			player, brain, avoider := row.Get()
			h := &hunters.Seats[player.Seat]
			if !h.Life.Alive() {
				continue
			}

			// The radar's fan. heading gives the direction of the vehicle's nose.
			from := h.At
			for i := range radarSegments + 1 {
				offset := (float32(i)/radarSegments - 0.5) * rules.RadarAngle * degree
				to := h.At.Add(heading(h.Angle + offset).Mul(rules.RadarRange))
				pen.Line(from, to, 0, radarColor)
				from = to
			}
			pen.Line(from, h.At, 0, radarColor)

			// The avoider's box, which is as wide as the vehicle.
			ahead := heading(h.Angle).Mul(rules.AvoiderLength)
			side := engine.Direction(h.Angle).Mul(hullSize / 2.0)
			left, right := h.At.Sub(side), h.At.Add(side)
			pen.Line(left, left.Add(ahead), 0, avoiderColor)
			pen.Line(left.Add(ahead), right.Add(ahead), 0, avoiderColor)
			pen.Line(right, right.Add(ahead), 0, avoiderColor)

			for _, e := range avoider.Threats {
				if threat, ok := players.Value(e); ok {
					pen.Arrow(h.At, hunters.Seats[threat.Seat].At, 0, threatColor)
				}
			}
			switch brain.State.Current { // its goal is a prize, or its own base
			case MoveToBounty:
				pen.Arrow(h.At, brain.Goal, 0, targetColor)
			case StashBounty:
				pen.Arrow(h.At, h.Home, 0, targetColor)
			}
		}
	}
}

// listBodies writes a table of the bodies to the console, on its cheat key.
func listBodies(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	console := engine.Own[Console](s)
	keys := newKeyboard(s)
	bodies := archetype.NewQuery4[GameObject, physics.Body, physics.Collider, engine.Position](s.Sim(), archetype.IncludeDisabled())
	rotations := archetype.ReadOf[engine.Rotation](s.Sim())
	velocities := archetype.ReadOf[engine.Velocity](s.Sim())
	extras := archetype.ReadOf[physics.ExtraColliders](s.Sim())
	lives := archetype.ReadOf[Respawn](s.Sim())
	return func() {
		if !rules.Cheats || !keys.pressed(keys.ListBodies) {
			return
		}
		table := tabwriter.NewWriter(console, 0, 0, 2, ' ', 0)
		fmt.Fprintf(table, "%d bodies at tick %d\n", bodies.Count(), s.Ticks())
		fmt.Fprintln(table, "entity\tkind\tbody\tposition\tangle\tvelocity\tcolliders")
		for row := range bodies.Rows() {
			object, body, collider, position := row.Get()
			rotation, _ := rotations.Value(row.Entity())
			velocity, _ := velocities.Value(row.Entity())
			more, _ := extras.Value(row.Entity())
			state := body.Type.String()
			if life, mortal := lives.Value(row.Entity()); mortal && !life.InPlay() {
				state = "disabled"
			}
			fmt.Fprintf(table, "%v\t%s\t%s\t%s\t%.0f°\t%s\t%s\n", row.Entity(), object.Kind, state,
				coordinates(position.Vec()), math.Remainder(float64(rotation.Angle/degree), 360), coordinates(velocity.Vec()),
				describe(append([]physics.Collider{*collider}, more...)))
		}
		_ = table.Flush() // a closed console must not end the match
	}
}

// coordinates formats v, with no negative zeros.
func coordinates(v engine.Vec2) string {
	return strings.ReplaceAll(fmt.Sprintf("%.1f, %.1f", v.X, v.Y), "-0.0", "0.0")
}

// describe lists the shapes of colliders, for listBodies.
func describe(colliders []physics.Collider) string {
	var names []string
	for _, c := range colliders {
		name := fmt.Sprintf("box %.2f×%.2f", c.Shape.Size.X, c.Shape.Size.Y)
		if c.Shape.Kind == physics.PolygonShape {
			name = fmt.Sprintf("polygon of %d", c.Shape.Count)
		}
		if c.Sensor {
			name += " (sensor)"
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}
