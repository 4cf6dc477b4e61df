package tween

import (
	"fmt"
	"strings"
)

// Easing is the shape of a change over time. An In easing starts slowly, an Out easing ends slowly, and an InOut
// easing does both.
type Easing uint8

// The easings. Saves store their numbers, so a new one must go at the end.
const (
	Linear Easing = iota
	InQuad
	OutQuad
	InOutQuad
	InCubic
	OutCubic
	InOutCubic
	InQuart
	OutQuart
	InOutQuart
	InSine
	OutSine
	InOutSine
	InExpo
	OutExpo
	InOutExpo
	InCirc
	OutCirc
	InOutCirc
	InBack
	OutBack
	InOutBack
	InElastic
	OutElastic
	InOutElastic
	InBounce
	OutBounce
	InOutBounce
)

// Every easing but Linear is one of three directions of a curve. These are the directions, in the constants' order.
const (
	in = iota
	out
	inOut
	directions
)

var directionNames = [directions]string{"In", "Out", "InOut"}

// curves has a row for each three easings. Both functions ease in; half is the one that InOut is made of.
var curves = [...]struct {
	name        string
	whole, half func(t float64) float64
}{
	{"Quad", quad, quad},
	{"Cubic", cubic, cubic},
	{"Quart", quart, quart},
	{"Sine", sine, sine},
	{"Expo", expo, expo},
	{"Circ", circ, circ},
	{"Back", back, halfBack},
	{"Elastic", elastic, halfElastic},
	{"Bounce", bounce, bounce},
}

func (e Easing) valid() bool { return int(e) <= len(curves)*directions }

// split returns the row in curves and the direction of an easing other than Linear.
func (e Easing) split() (curve, direction int) {
	return int(e-1) / directions, int(e-1) % directions
}

// At returns how much of a change is made after the fraction t of its time. It is exactly 0 for a t that is at most
// 0, or NaN, and exactly 1 from 1 on. In between, the Back and Elastic easings go below 0 or above 1.
//
// At panics if e is not one of this package's constants.
func (e Easing) At(t float32) float32 {
	switch {
	case !e.valid():
		panic(fmt.Sprintf("tween: %v is not an easing; use one of the package's constants, such as tween.OutQuad", e))
	case !(t > 0):
		return 0
	case t >= 1:
		return 1
	case e == Linear:
		return t
	}

	row, direction := e.split()
	curve := &curves[row]
	x := float64(t)
	switch {
	case direction == in:
		return float32(curve.whole(x))
	case direction == out:
		return float32(1 - curve.whole(1-x))
	case x < 0.5:
		return float32(mul(0.5, curve.half(x+x)))
	default:
		return float32(1 - mul(0.5, curve.half(2-x-x)))
	}
}

// String returns the name of e's constant, such as "OutQuad".
func (e Easing) String() string {
	switch {
	case !e.valid():
		return fmt.Sprintf("Easing(%d)", uint8(e))
	case e == Linear:
		return "Linear"
	}
	row, direction := e.split()
	return directionNames[direction] + curves[row].name
}

// MarshalText writes the easing's name.
func (e Easing) MarshalText() ([]byte, error) {
	if !e.valid() {
		return nil, fmt.Errorf("tween: %v is not an easing, so it has no name", e)
	}
	return []byte(e.String()), nil
}

// UnmarshalText reads an easing's name. It ignores case, spaces, hyphens and underscores, so "in-out sine" will do.
// On an error it leaves e alone.
func (e *Easing) UnmarshalText(text []byte) error {
	name := strings.NewReplacer(" ", "", "-", "", "_", "").Replace(string(text))
	for easing := Linear; easing.valid(); easing++ {
		if strings.EqualFold(name, easing.String()) {
			*e = easing
			return nil
		}
	}

	var names []string
	for _, curve := range curves {
		names = append(names, curve.name)
	}
	return fmt.Errorf("tween: there is no easing named %q; use Linear, or In, Out or InOut followed by one of %s",
		text, strings.Join(names, ", "))
}
