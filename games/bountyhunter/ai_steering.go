package main

import "github.com/colonnade-engine/colonnade/engine"

// crossing is the cosine within which two headings count as crossing each other.
const crossing = 0.5

// seek steers from a unit heading towards an offset. The further the target is
// to one side, the harder the turn and the lower the speed.
func seek(heading, offset engine.Vec2) Helm {
	direction := offset.Normalized()
	left := heading.Cross(direction)
	if heading.Dot(direction) < 0 {
		return Helm{Turn: sign(left)} // it is behind, so turn on the spot
	}
	return Helm{Speed: 1 - left*sign(left), Turn: left}
}

// avoid steers clear of a collector ahead, given both unit headings: hard right
// if it comes head-on, backwards and left if it leads, and a stop if it crosses.
func avoid(heading, threat engine.Vec2) Helm {
	opposed := -heading.Dot(threat)
	if -crossing < opposed && opposed < crossing {
		// Two that only stopped would wait for each other for ever. Turn to pass behind.
		return Helm{Speed: opposed, Turn: -sign(heading.Cross(threat))}
	}
	return Helm{Speed: opposed, Turn: -opposed}
}

// sign is never zero, so that there is always a way to turn.
func sign(x float32) float32 {
	if x < 0 {
		return -1
	}
	return 1
}
