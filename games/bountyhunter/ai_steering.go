package main

import "github.com/colonnade-engine/colonnade/engine"

// This file computes how a computer player steers its vehicle, the collector. The result is a Helm: a speed and a turn,
// each from -1 to 1, where a positive turn is to the left.

// crossingCosine decides when two headings cross: when the cosine of the angle between them is nearer to 0 than this.
const crossingCosine = 0.5

// seek returns the steering towards a target, given the collector's unit heading and the target's offset. The
// further the target is to one side, the harder the turn and the lower the speed.
func seek(heading, offset engine.Vec2) Helm {
	direction := offset.Normalized()
	left := heading.Cross(direction) // 1 if the target is straight to the left, -1 if straight to the right
	if heading.Dot(direction) < 0 {
		return Helm{Turn: sign(left)} // it is behind, so turn on the spot
	}
	return Helm{Speed: 1 - left*sign(left), Turn: left} // left*sign(left) is the absolute value
}

// avoid returns the steering that keeps clear of another collector ahead, given both unit headings. It is hard
// right if the other comes head-on, backwards and left if the other goes the same way, and a slow turn to
// pass behind the other if it crosses.
func avoid(heading, threat engine.Vec2) Helm {
	opposed := -heading.Dot(threat) // 1 if head-on, -1 if going the same way
	if -crossingCosine < opposed && opposed < crossingCosine {
		// Two collectors that only stopped would wait for each other for ever, so turn to pass behind.
		return Helm{Speed: opposed, Turn: -sign(heading.Cross(threat))}
	}
	return Helm{Speed: opposed, Turn: -opposed}
}

// sign returns -1 or 1. It is never zero, so that there is always a way to turn.
func sign(x float32) float32 {
	if x < 0 {
		return -1
	}
	return 1
}
