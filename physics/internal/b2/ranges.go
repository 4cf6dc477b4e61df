package b2

import (
	"fmt"
	"math"

	"github.com/ByteArena/box2d"
)

// This file has the checks of single values, for Validate and JointDef.Check.

// inRange reports whether i is an index of the list.
func inRange[T any](list []T, i int32) bool { return i >= 0 && int(i) < len(list) }

// takeFirst removes the first n items from a list, and returns them. what names the items in the error.
func takeFirst[T any](list *[]T, n int32, what string) ([]T, error) {
	if n < 0 || int(n) > len(*list) {
		return nil, fmt.Errorf("it claims %d %s, and %d are left", n, what, len(*list))
	}
	head := (*list)[:n]
	*list = (*list)[n:]
	return head, nil
}

// checkRange returns an error unless every value is from lo to hi. It refuses NaN too, which fails every
// comparison.
func checkRange(what string, lo, hi float64, values ...float64) error {
	for _, v := range values {
		if !(lo <= v && v <= hi) {
			return fmt.Errorf("%s has the value %.7g; it must be from %v to %v", what, v, lo, hi)
		}
	}
	return nil
}

// checkSigned returns an error unless every value is from -limit to limit.
func checkSigned(what string, limit float64, values ...float64) error {
	return checkRange(what, -limit, limit, values...)
}

// checkVectors is checkSigned for both numbers of each vector.
func checkVectors(what string, limit float64, values ...box2d.B2Vec2) error {
	for _, v := range values {
		if err := checkSigned(what, limit, v.X, v.Y); err != nil {
			return err
		}
	}
	return nil
}

func checkUnitVector(what string, v box2d.B2Vec2) error {
	if math.Abs(v.LengthSquared()-1) < 1e-6 {
		return nil
	}
	return fmt.Errorf("%s is (%v, %v); it must be of length 1", what, v.X, v.Y)
}

// reciprocal reports whether b is 1/a, or both are zero.
func reciprocal(a, b float64) bool { return a == 0 && b == 0 || math.Abs(a*b-1) < 1e-6 }
