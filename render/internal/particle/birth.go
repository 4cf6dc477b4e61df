package particle

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// minLife keeps the inverse of a life finite.
const minLife = 1e-6

// Births describes particles that are born one after another, or all at once.
type Births struct {
	Count       int
	First, Last Birth // the others are spaced evenly between these

	Life, Speed, Size Range
	Heading           Range       // the angle to fly at, from the source's
	Outward           bool        // Heading is measured from the line that leads from the source to the particle instead
	Velocity          engine.Vec2 // is added to each one's own
	Angle, Spin       Range
	Colors            [2]batch.RGBA // each one's colour lies between these
	Area              batch.Shape   // around the source; a point if it has no Kind
}

// Birth is when a particle was born, and where its source was then.
type Birth struct {
	Ago      float32 // seconds
	Position engine.Vec2
	Angle    float32
}

// Towards returns the birth that is a fraction of the way from b to other.
func (b Birth) Towards(other Birth, fraction float32) Birth {
	return Birth{
		Ago:      b.Ago + (other.Ago-b.Ago)*fraction,
		Position: b.Position.Lerp(other.Position, fraction),
		Angle:    b.Angle + (other.Angle-b.Angle)*fraction,
	}
}

// Add adds particles, as they are now. Each takes the same count of random numbers, so a stream's particles do not
// depend on how frames divide it.
func (p *Pool) Add(births *Births, random *Random) {
	firstDeath := p.now + float64(births.Life.Min-births.First.Ago)
	lastDeath := p.now + float64(max(births.Life.Max, minLife)-births.Last.Ago)
	for done := 0; done < births.Count; {
		b := p.openBlock(lastDeath)
		first := b.rows
		n := min(births.Count-done, blockRows-first)
		b.bear(births, done, n, &p.forces, random)
		done += n

		b.bounds.positions = b.bounds.positions.Including(b.positions[first:b.rows]...)
		b.bounds.velocities = b.bounds.velocities.Including(b.velocities[first:b.rows]...)
		b.largest = max(b.largest, births.Size.Max)
		b.firstDeath = min(b.firstDeath, firstDeath)
		b.lastDeath = max(b.lastDeath, lastDeath)
	}
	p.rows += births.Count
}

// openBlock returns the last block, at the present time and with a free row. If it is new, it closes at the given time.
func (p *Pool) openBlock(closes float64) *block {
	if len(p.blocks) > 0 {
		last := p.blocks[len(p.blocks)-1]
		if last.rows < blockRows && p.now <= last.closes {
			p.move(last)
			return last
		}
	}
	b := p.Spares.take()
	b.rows = 0
	b.bounds = bounds{noBox(), noBox()}
	b.largest = 0
	b.moved = p.now
	b.firstDeath = math.Inf(1)
	b.lastDeath = p.now
	b.closes = closes
	p.blocks = append(p.blocks, b)
	return b
}

// bear adds n rows, for the births that follow the first done.
func (b *block) bear(births *Births, done, n int, forces *Forces, random *Random) {
	spacing := 1 / float32(max(births.Count-1, 1))
	atOnce := births.First == births.Last
	spins := births.Angle != Range{} || births.Spin != Range{}
	for i := range n {
		row := uint(b.rows+i) % blockRows
		source := births.First
		if !atOnce {
			source = source.Towards(births.Last, float32(done+i)*spacing)
		}
		flight := random.next()
		look := random.next()

		position := source.Position
		heading := source.Angle
		if births.Area.Kind != 0 {
			place := random.next()
			offset := pointIn(&births.Area, place.unit(0), place.unit(1))
			if source.Angle != 0 {
				offset = turned(offset, direction(source.Angle))
			}
			position = position.Add(offset)
			if births.Outward {
				heading = offset.Angle()
			}
		}
		velocity := direction(heading + births.Heading.at(flight.unit(0))).Mul(births.Speed.at(flight.unit(1))).Add(births.Velocity)
		if source.Ago != 0 {
			position, velocity = forces.over(source.Ago).apply(position, velocity, forces.Gravity)
		}
		b.positions[row] = position
		b.velocities[row] = velocity

		life := births.Life.at(flight.unit(2)) + minLife
		b.aging[row] = 1 / life
		b.ages[row] = source.Ago * b.aging[row]
		b.sizes[row] = math.Float32bits(births.Size.at(flight.unit(3)))&^0xff | uint32(uint8(look>>48))
		b.colors[row] = births.Colors[0]
		if births.Colors[0] != births.Colors[1] {
			b.colors[row] = mix(births.Colors[0], births.Colors[1], int32(uint8(look>>56)))
		}
		if spins {
			b.spins[row] = engine.Vec2{X: births.Angle.at(look.unit(0)), Y: births.Spin.at(look.unit(1)) * life}
		} else {
			b.spins[row] = engine.Vec2{} // the kind may be given a spin later
		}
	}
	b.rows += n
}

// mix returns the colour that is share/256 of the way from one to another.
func mix(from, to batch.RGBA, share int32) batch.RGBA {
	channel := func(a, b uint8) uint8 { return a + uint8((int32(b)-int32(a))*share>>8) }
	return batch.RGBA{R: channel(from.R, to.R), G: channel(from.G, to.G), B: channel(from.B, to.B), A: channel(from.A, to.A)}
}
