package crowd

import (
	"iter"
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file lists the contacts between bodies. A reporter of a category has it in its Report, and a member has it in its
// Filter. For each category, whichever of the two are fewer search for the others. So one player among a
// horde costs one search, whichever of them reports. Unlike a push, a search takes no samples.

// A pass lists at most contactsEach for every body in the crowd. If there are more, each search gets an equal share. Otherwise
// a pile of bodies that report each other would have contacts in proportion to its square.
const contactsEach = 32

// Contact is a body that touches another body, or a wall.
type Contact struct {
	Body   uint32      // the index of the one that reports
	Other  uint32      // the index of the other body, if Wall is zero
	Wall   Collider    // what the wall was made from
	Normal engine.Vec2 // towards Body; zero if two bodies are on one spot
}

// census says who searches.
type census struct {
	byReporters uint16       // the categories whose reporters search
	byMembers   uint16       // the categories whose members search
	searchers   uint16       // every body that searches is in one of these categories
	share       int          // the most contacts that one search lists
	room        atomic.Int64 // how many more the pass may list; once this is negative, the searches stop
}

// headcount counts the reporters and the members of each category, among some bodies.
type headcount struct {
	reporters, members [16]int32
	reporting          uint16 // the categories that the reporters are in
}

// addBodies counts n bodies that are like m.
func (h *headcount) addBodies(m *Member, n int32) {
	category := m.filter().Category()
	countBits(&h.members, category, n)
	if m.Report != 0 {
		countBits(&h.reporters, m.Report, n)
		h.reporting |= category
	}
}

func (h *headcount) add(other *headcount) {
	for bit := range h.members {
		h.reporters[bit] += other.reporters[bit]
		h.members[bit] += other.members[bit]
	}
	h.reporting |= other.reporting
}

// countSpan sets a span's headcount.
func (s *Solver) countSpan(i int) {
	span := &s.spans[i]
	span.headcount = headcount{}
	if span.uniform {
		span.headcount.addBodies(&span.Members[0], int32(len(span.Members)))
		return
	}
	for row := range span.Members {
		span.headcount.addBodies(&span.Members[row], 1)
	}
}

// takeCensus decides who searches, and returns how many searches that makes.
func (s *Solver) takeCensus() (searches int) {
	s.eachSpan(s.countHeads)
	var all headcount
	for i := range s.spans {
		all.add(&s.spans[i].headcount)
	}
	s.census.byReporters = 0
	s.census.byMembers = 0
	for bit, reporters := range all.reporters {
		members := all.members[bit]
		switch {
		case members == 0 || reporters == 0: // only walls are in the category, or nobody reports it
		case reporters <= members:
			s.census.byReporters |= 1 << bit
		default:
			s.census.byMembers |= 1 << bit
		}
		searches += int(min(reporters, members))
	}
	s.census.searchers = s.census.byMembers
	if s.census.byReporters != 0 {
		s.census.searchers |= all.reporting
	}
	return searches
}

// findContacts lists the contacts between the sorted bodies.
func (s *Solver) findContacts() {
	searches := s.takeCensus()
	if searches == 0 {
		return
	}
	// Whether the first attempt runs out of room depends only on how many contacts there are, and not on timing.
	budget := contactsEach * s.count
	if !s.listContacts(budget+1, budget) {
		s.listContacts(budget/min(searches, s.count), budget)
	}
}

// listContacts runs the searches, and reports whether their contacts were within the budget.
func (s *Solver) listContacts(share, budget int) bool {
	s.census.share = share
	s.census.room.Store(int64(budget))
	s.eachPiece(s.listPiece)
	return s.census.room.Load() >= 0
}

func countBits(counts *[16]int32, set uint16, n int32) {
	for ; set != 0; set &= set - 1 {
		counts[bits.TrailingZeros16(set)%16] += n
	}
}

func (s *Solver) listOnePiece(piece int) {
	s.contacts[piece] = s.contacts[piece][:0]
	begin, end := s.piece(piece)
	searchers := s.census.searchers
	for i, filter := range s.sorted.filter[begin:end] {
		if filter.Category()&searchers == 0 { // this rules out most bodies, without fetching their reports from all over memory
			continue
		}
		at := begin + uint32(i)
		searches := filter.Category()&s.census.byMembers != 0 || s.dealt[s.sorter.Order[at]].report&s.census.byReporters != 0
		if !searches {
			continue
		}
		had := len(s.contacts[piece])
		s.contacts[piece] = s.search(s.contacts[piece], at)
		if found := len(s.contacts[piece]) - had; found > 0 && s.census.room.Add(-int64(found)) < 0 {
			return
		}
	}
}

// search appends the contacts that are left to the body at a sorted position to find.
func (s *Solver) search(contacts []Contact, at uint32) []Contact {
	full := len(contacts) + s.census.share
	c := &s.sorted
	own := &s.dealt[s.sorter.Order[at]]
	for i := range s.levels {
		for block := s.near(&s.levels[i], at); block.More(); {
			first, end := block.Next()
			for other := s.sorter.Starts[first]; other < s.sorter.Starts[end]; other++ {
				dx := own.x - c.x[other]
				dy := own.y - c.y[other]
				reach := own.radius + c.radius[other]
				if float32(dx*dx)+float32(dy*dy) > float32(reach*reach) || other == at {
					continue
				}
				found := &s.dealt[s.sorter.Order[other]]
				if lowestBit(own.report&c.filter[other].Category())&s.census.byReporters != 0 {
					contacts = append(contacts, Contact{Body: own.index, Other: found.index, Normal: direction(dx, dy)})
				}
				if lowestBit(found.report&own.filter.Category())&s.census.byMembers != 0 {
					contacts = append(contacts, Contact{Body: found.index, Other: own.index, Normal: direction(-dx, -dy)})
				}
				if len(contacts) >= full {
					return contacts[:full]
				}
			}
		}
	}
	return contacts
}

// lowestBit picks one of the categories in which a contact is reported, so that only one side lists it.
func lowestBit(set uint16) uint16 { return set & -set }

// direction returns the vector of length 1 along (x, y), or zero.
func direction(x, y float32) engine.Vec2 {
	d := Point{float64(x), float64(y)}
	if size := math.Sqrt(d.dot(d)); size > 0 {
		return d.times(1 / size).vec()
	}
	return engine.Vec2{}
}

// Contacts yields the contacts that the latest pass listed.
func (s *Solver) Contacts() iter.Seq[*Contact] {
	return func(yield func(*Contact) bool) {
		for _, list := range s.contacts {
			for i := range list {
				if !yield(&list[i]) {
					return
				}
			}
		}
	}
}
