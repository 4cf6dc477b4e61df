package crowd

import (
	"iter"
	"math"
	"sort"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/spatial/cells"
	"github.com/colonnade-engine/colonnade/storage/simd"
)

// This file reads the bodies from the columns that they live in, checks them, and sorts copies of them.

// Member is a body's component. It has the layout and the meaning of physics.CrowdBody.
type Member struct {
	Radius, Weight         float32
	Category, Mask, Report uint16
	Sensor                 bool
	Drift                  engine.Vec2
}

// Span is a run of bodies in one chunk.
type Span struct {
	Members    []Member
	Positions  []engine.Position
	Velocities []engine.Velocity // may be nil

	// starts has where the bodies were before their velocities moved them. Overlaps are measured there, because a stride may
	// have taken a body into a wall, from where it would touch what is behind that.
	starts []engine.Position

	first     int // the index of its first body
	movers    []mover
	extremes  extremes
	headcount headcount
	uniform   bool // its members differ only in their drift
}

// Velocity returns the velocity of a row, which is zero if the span has none.
func (span *Span) Velocity(row int) engine.Vec2 {
	if span.Velocities == nil {
		return engine.Vec2{}
	}
	return span.Velocities[row].Vec()
}

// Reset forgets the spans.
func (s *Solver) Reset() {
	s.spans = s.spans[:0]
	s.count = 0
}

// Add adds a span, which is not empty.
func (s *Solver) Add(span Span) {
	span.first = s.count
	s.spans = append(s.spans, span)
	s.count += len(span.Members)
}

// Count returns the number of bodies.
func (s *Solver) Count() int { return s.count }

// Find returns the number of the span, and the row in it, of the body with an index.
func (s *Solver) Find(index int) (span, row int) {
	span = sort.Search(len(s.spans), func(i int) bool { return s.spans[i].first > index }) - 1
	return span, index - s.spans[span].first
}

// slots returns the slot of each of a span's rows.
func (s *Solver) slots(span *Span) []uint32 { return s.sorter.Slots[span.first:][:len(span.Members)] }

// Limits has the ranges of a body's numbers. All are above zero.
type Limits struct {
	MinRadius, MaxRadius, MinWeight, MaxWeight float32
	MaxVector                                  float32 // for either number of a position or a velocity, whatever its sign
}

// extremes describes some bodies. It holds floats as their bits, which are quicker to compare. The bits of positive floats are
// in the order of their sizes, and NaN and the negative ones come after them all.
type extremes struct {
	minRadius, maxRadius, minWeight, maxWeight uint32
	maxVector                                  uint32 // with the sign shifted out
	reported                                   uint16 // the categories in any Report
}

var noBodies = extremes{minRadius: math.MaxUint32, minWeight: math.MaxUint32}

func (e *extremes) add(other *extremes) {
	e.minRadius = min(e.minRadius, other.minRadius)
	e.maxRadius = max(e.maxRadius, other.maxRadius)
	e.minWeight = min(e.minWeight, other.minWeight)
	e.maxWeight = max(e.maxWeight, other.maxWeight)
	e.maxVector = max(e.maxVector, other.maxVector)
	e.reported |= other.reported
}

func (e *extremes) within(l *Limits) bool {
	return e.minRadius >= math.Float32bits(l.MinRadius) && e.maxRadius <= math.Float32bits(l.MaxRadius) &&
		e.minWeight >= math.Float32bits(l.MinWeight) && e.maxWeight <= math.Float32bits(l.MaxWeight) &&
		e.maxVector <= math.Float32bits(l.MaxVector)<<1
}

func (e *extremes) radii() (least, most float32) {
	return math.Float32frombits(e.minRadius), math.Float32frombits(e.maxRadius)
}

// measureSpan sets a span's starts and its extremes.
func (s *Solver) measureSpan(i int) {
	span := &s.spans[i]
	span.starts = span.Positions
	strode := span.Velocities != nil && s.pass.Seconds > 0
	if strode || s.hasWalls { // the walls need the starts after the positions have changed
		span.starts = s.starts[span.first:][:len(span.Positions)]
		copy(span.starts, span.Positions)
	}
	if strode {
		simd.AddScaled(simd.Floats(span.starts), simd.Floats(span.Velocities), -s.pass.Seconds)
	}

	minRadius, maxRadius := noBodies.minRadius, noBodies.maxRadius
	minWeight, maxWeight := noBodies.minWeight, noBodies.maxWeight
	reported := noBodies.reported
	members := span.Members
	span.uniform = areAlike(members)
	if span.uniform {
		members = members[:1]
	}
	for row := range members {
		m := &members[row]
		minRadius = min(minRadius, math.Float32bits(m.Radius))
		maxRadius = max(maxRadius, math.Float32bits(m.Radius))
		minWeight = min(minWeight, m.weightBits())
		maxWeight = max(maxWeight, m.weightBits())
		reported |= m.Report
	}
	maxVector := max(largest(span.Positions), largest(span.Velocities))
	span.extremes = extremes{minRadius, maxRadius, minWeight, maxWeight, maxVector, reported}
}

// areAlike reports whether the members differ only in their drift, as those of one table often do. They then need to be
// checked and converted only once.
func areAlike(members []Member) bool {
	// The cast is sound because the fields before Drift fill two words, and hold no pointer. Padding that differs only costs time.
	const _ = -uint(unsafe.Offsetof(Member{}.Drift) - 16)
	words := func(m *Member) *[2]uint64 { return (*[2]uint64)(unsafe.Pointer(m)) }
	first := words(&members[0])
	low, high := first[0], first[1]
	for row := range members {
		if w := words(&members[row]); w[0] != low || w[1] != high {
			return false
		}
	}
	return true
}

// largest returns the bits of the largest number in the vectors, with the sign shifted out.
func largest[V engine.Position | engine.Velocity](vectors []V) uint32 {
	var x, y uint32
	for i := range vectors {
		x = max(x, math.Float32bits(engine.Vec2(vectors[i]).X)<<1)
		y = max(y, math.Float32bits(engine.Vec2(vectors[i]).Y)<<1)
	}
	return max(x, y)
}

// weightBits returns the bits of the weight, with its default filled in.
func (m *Member) weightBits() uint32 {
	bits := math.Float32bits(m.Weight)
	if bits<<1 == 0 {
		bits = math.Float32bits(1)
	}
	return bits
}

// filter returns the categories and the mask, with their defaults filled in. A sensor collides with nothing.
func (m *Member) filter() Filter {
	mask := m.Mask
	if mask == 0 {
		mask = math.MaxUint16
	}
	if m.Sensor {
		mask = 0
	}
	return NewFilter(max(m.Category, 1), mask)
}

// body is the solver's copy of a member.
type body struct {
	x, y  float32
	index uint32
	kind
}

// kind is what a body has from its member, with the defaults filled in.
type kind struct {
	radius, weight float32
	filter         Filter
	report         uint16
}

func (m *Member) kind() kind {
	return kind{m.Radius, math.Float32frombits(m.weightBits()), m.filter(), m.Report}
}

// columns holds the bodies in sorted order. Each of the first five has a block of finite values past its end, for the
// kernels to read and ignore. The assembly knows this layout.
type columns struct {
	x, y, radius, weight []float32
	filter               []Filter

	slot  []uint32
	loads []load // by slot
}

// rows yields the part of each span that lies among n bodies from an index on.
func (s *Solver) rows(index, n int) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		i, row := s.Find(index)
		for left := n; left > 0; i++ {
			span := &s.spans[i]
			end := min(row+left, len(span.Members))
			if !yield(Span{Members: span.Members[row:end], starts: span.starts[row:end], first: span.first + row, uniform: span.uniform}) {
				return
			}
			left -= end - row
			row = 0
		}
	}
}

// Locate implements [cells.Items].
func (s *Solver) Locate(first int, buckets []uint32) {
	for part := range s.rows(first, len(buckets)) {
		s.locate(&part, buckets[part.first-first:])
	}
}

func (s *Solver) locate(span *Span, buckets []uint32) {
	buckets = buckets[:len(span.starts)]
	if len(s.levels) == 1 {
		table := &s.levels[0].table
		for i, p := range span.starts {
			buckets[i] = table.Bucket(table.Cell(p.X, p.Y))
		}
		return
	}
	for i, p := range span.starts {
		table := &s.levels[s.levelOf[classOf(span.Members[i].Radius)]].table
		buckets[i] = table.Bucket(table.Cell(p.X, p.Y))
	}
}

// Deal implements [cells.Items].
func (s *Solver) Deal(first int, slots []uint32) {
	for part := range s.rows(first, len(slots)) {
		deal(&part, s.dealt, slots[part.first-first:])
	}
}

func deal(span *Span, dealt []body, slots []uint32) {
	slots = slots[:len(span.starts)]
	first := uint32(span.first)
	kind := span.Members[0].kind()
	for i, p := range span.starts {
		if !span.uniform {
			kind = span.Members[i].kind()
		}
		b := &dealt[slots[i]]
		b.x = p.X
		b.y = p.Y
		b.index = first + uint32(i)
		b.kind = kind
	}
}

// Arrange implements [cells.Items].
func (s *Solver) Arrange(first int, slots []uint32) {
	dealt := s.dealt
	cells.Prefetch(dealt[first:][:len(slots)])
	x := s.sorted.x[first:][:len(slots)]
	y := s.sorted.y[first:][:len(slots)]
	radius := s.sorted.radius[first:][:len(slots)]
	weight := s.sorted.weight[first:][:len(slots)]
	filter := s.sorted.filter[first:][:len(slots)]
	for i, slot := range slots {
		b := &dealt[slot]
		x[i] = b.x
		y[i] = b.y
		radius[i] = b.radius
		weight[i] = b.weight
		filter[i] = b.filter
	}
}
