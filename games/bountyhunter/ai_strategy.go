package main

import (
	"fmt"
	"slices"
	"strings"
)

// Strategy is how a computer player chooses among the bounties (the prizes to pick up) that its radar has detected.
type Strategy string

const (
	None     Strategy = "none"     // drifts, and takes what lies in its way
	First    Strategy = "first"    // the first detected
	Nearest  Strategy = "nearest"  // the shortest distance
	Richest  Strategy = "richest"  // the highest value
	Balanced Strategy = "balanced" // the most value for the distance
)

// detour is added to every bounty's distance, for the cost of turning towards it.
const detour = 10

// appeal scores a bounty. The highest score is chosen, and the earliest of equals. A score of zero is never
// chosen.
func (s Strategy) appeal(distance, value float32) float32 {
	switch s {
	case First:
		return 1
	case Nearest:
		return 1 / (distance + detour)
	case Richest:
		return value
	case Balanced:
		return value / (distance + detour)
	default:
		return 0
	}
}

// UnmarshalText reads a strategy's name, in any letter case.
func (s *Strategy) UnmarshalText(text []byte) error {
	named := Strategy(strings.ToLower(string(text)))
	if !slices.Contains([]Strategy{None, First, Nearest, Richest, Balanced}, named) {
		return fmt.Errorf("unknown strategy %q; use none, first, nearest, richest or balanced", text)
	}
	*s = named
	return nil
}
