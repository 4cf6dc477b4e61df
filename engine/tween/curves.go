package tween

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine/fmath"
)

// This file has the curves that ease in, for t from 0 to 1, with the customary constants of Robert Penner's easings.
//
// They must give the same bits on every processor. So they take sines and powers from fmath, and every product goes
// through mul.

// mul returns a×b. The conversion rounds the product, which stops the compiler from fusing it with an addition.
func mul(a, b float64) float64 { return float64(a * b) }

func quad(t float64) float64  { return mul(t, t) }
func cubic(t float64) float64 { return mul(quad(t), t) }
func quart(t float64) float64 { return quad(quad(t)) }
func sine(t float64) float64  { return 1 - cosTurns(mul(t, 0.25)) }
func expo(t float64) float64  { return fmath.Exp2(mul(10, t-1)) }
func circ(t float64) float64  { return 1 - math.Sqrt(1-quad(t)) }

// pull makes Back overshoot by a tenth. InOutBack's halves are half as high, so they pull harder for the same tenth.
const (
	pull     = 1.70158
	halfPull = pull * 1.525
)

func back(t float64) float64     { return mul(quad(t), mul(pull+1, t)-pull) }
func halfBack(t float64) float64 { return mul(quad(t), mul(halfPull+1, t)-halfPull) }

func elastic(t float64) float64     { return swing(t, 0.3) }
func halfElastic(t float64) float64 { return swing(t, 0.45) }

// swing is an oscillation of the given period, which grows until it peaks at t = 1.
func swing(t, period float64) float64 { return mul(expo(t), cosTurns((1-t)/period)) }

// bounce is a dropped ball's height, played backwards. The fall takes 4/11 of the time, and each of the three bounces
// is a quarter as high as the one before.
func bounce(t float64) float64 {
	fallen := mul(1-t, 2.75) // the time since the drop, in units of the fall's time
	switch {
	case fallen < 1:
		return 1 - quad(fallen)
	case fallen < 2:
		return 1.0/4 - quad(fallen-1.5)
	case fallen < 2.5:
		return 1.0/16 - quad(fallen-2.25)
	default:
		return 1.0/64 - quad(fallen-2.625)
	}
}

// cosTurns returns the cosine of an angle that is given in whole turns. It is exact at every quarter turn.
func cosTurns(turns float64) float64 {
	turns = math.Abs(turns - math.Round(turns))
	return fmath.Sin(mul(0.25-turns, 2*math.Pi))
}
