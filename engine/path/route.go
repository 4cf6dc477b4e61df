package path

import (
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// Route is the result of [Finder.Find]. It is plain data, so it can be a component, and is then saved and rewound.
type Route struct {
	// Points are the world positions to walk through, after the start. They are the middles of cells, except that a
	// route that was [Found] ends on the goal itself.
	Points []engine.Vec2
	// Cost sums the costs of the cells entered, with a diagonal step counting √2 times. Smoothing does not change it.
	Cost    float32
	Outcome Outcome
}

// Next returns the point that a body should head for, or false if none is left. It first removes the leading points
// that are within reach of the body's position. A reach of under half a cell keeps the body out of blocked cells, and
// one of less than the body's step in a tick may make it overshoot.
func (r *Route) Next(position engine.Vec2, reach float32) (engine.Vec2, bool) {
	if !(reach >= 0) {
		panic(fmt.Sprintf("path: Next: the reach is %v; pass a distance of zero or more", reach))
	}
	reachSq := float64(reach) * float64(reach)
	passed := 0
	for passed < len(r.Points) && widen(r.Points[passed]).sub(widen(position)).lengthSq() <= reachSq {
		passed++
	}
	r.Points = slices.Delete(r.Points, 0, passed) // slicing would lose capacity, and a later search would allocate
	if len(r.Points) == 0 {
		return engine.Vec2{}, false
	}
	return r.Points[0], true
}

// Outcome says how a search ended. It is zero in a route that has not been searched for.
type Outcome uint8

const (
	// Found means that the route is a cheapest one to the goal.
	Found Outcome = iota + 1
	// NoWay means that walls cut the goal off. The route leads to the reachable cell that is nearest to it.
	NoWay
	// GoalBlocked means that the goal is in a blocked cell or outside the grid. The route leads to the reachable cell
	// that is nearest to it, or is empty if the goal is not finite.
	GoalBlocked
	// StartBlocked means that there is no open cell within four cells of the start. The route is empty.
	StartBlocked
	// GaveUp means that the search used up [Finder.MaxVisits]. The route leads to the visited cell nearest to the goal.
	GaveUp
)

// String describes the outcome in a few words.
func (o Outcome) String() string {
	names := [...]string{"not searched", "found", "no way", "goal blocked", "start blocked", "gave up"}
	if int(o) >= len(names) {
		return fmt.Sprintf("Outcome(%d)", o)
	}
	return names[o]
}
