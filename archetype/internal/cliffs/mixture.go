package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// An ingredient is a trait of a world, or an action that a system takes. It has one of the two functions.
type ingredient struct {
	name   string
	trait  func(s *scene)
	action func(s *system)
	pace   pace
}

// pace is how often an action is taken. It keeps every action's work in proportion to the number of entities.
type pace uint8

const (
	often     pace = iota // several times in each round, for a call on one entity
	eachRound             // for a call on a few entities
	eachFrame             // for a call on all entities
)

var ingredients = slices.Concat(traits, actions)

// A mixture is some ingredients. Its actions are taken in order.
type mixture []ingredient

// randomMixture returns up to four traits, and two to six actions.
func randomMixture(seed uint64) mixture {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(from []ingredient, n int) (picked mixture) {
		for _, i := range random.Perm(len(from))[:n] {
			picked = append(picked, from[i])
		}
		return picked
	}
	return slices.Concat(pick(traits, random.IntN(5)), pick(actions, 2+random.IntN(5)))
}

// parseMixture undoes mixture.String.
func parseMixture(names string) (m mixture, err error) {
	for name := range strings.SplitSeq(names, ",") {
		i := mixture(ingredients).index(name)
		if i < 0 {
			return nil, fmt.Errorf("there is no ingredient %q; -list names them", name)
		}
		m = append(m, ingredients[i])
	}
	return m, nil
}

func (m mixture) String() string {
	names := make([]string, len(m))
	for i, each := range m {
		names[i] = each.name
	}
	return strings.Join(names, ",")
}

// index returns where the named ingredient is in m, or -1.
func (m mixture) index(name string) int {
	return slices.IndexFunc(m, func(each ingredient) bool { return each.name == name })
}

// contains reports whether m has every ingredient of other.
func (m mixture) contains(other mixture) bool {
	return !slices.ContainsFunc(other, func(each ingredient) bool { return m.index(each.name) < 0 })
}
