package render

import (
	"fmt"
	"math"
)

// numberCheck keeps the first mistake among the numbers that it is shown.
type numberCheck struct{ err error }

func (c *numberCheck) finite(field string, values ...float32) {
	for _, v := range values {
		if !(abs(v) <= math.MaxFloat32) {
			c.fail(field, v, "finite")
		}
	}
}

func (c *numberCheck) notNegative(field string, values ...float32) {
	for _, v := range values {
		if !(v >= 0 && v <= math.MaxFloat32) {
			c.fail(field, v, "finite, and not negative")
		}
	}
}

func (c *numberCheck) ordered(field string, r Range) {
	c.finite(field, r.Min, r.Max)
	if r.Min > r.Max && c.err == nil {
		c.err = fmt.Errorf("%s has a Min of %v, above its Max of %v; for one number, set both to it", field, r.Min, r.Max)
	}
}

func (c *numberCheck) fail(field string, value float32, rule string) {
	if c.err == nil {
		c.err = fmt.Errorf("%s is %v; it must be %s", field, value, rule)
	}
}
