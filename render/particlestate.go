package render

import (
	"cmp"
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/particle"
)

// This file takes the particles through a frame: time passes, the queued births happen, and each kind that is in sight
// is added to the draw list. Package particle has the columns and the motion.

// sharedParticles is the presentation resource that holds the particles.
type sharedParticles struct {
	state *particleState `colonnade:"transient"`
}

func particleStateOf(s *engine.System) *particleState {
	resource := engine.Resource[sharedParticles](s)
	if resource.state == nil {
		resource.state = &particleState{timeScale: 1, byKind: map[*ParticleKind]*kindPool{}}
	}
	return resource.state
}

// particleState is all the particles of an app.
type particleState struct {
	timeScale float32
	clears    int // how often the game has called Clear
	queue     []queuedBirths
	random    particle.Random
	point     float32 // the units in a screen point, for dots

	pools  []*kindPool // in drawing order
	byKind map[*ParticleKind]*kindPool
	unused []*kindPool
	spares particle.Spares
	rows   int // in all pools, while births happen

	zeroKind ParticleKind // what nil stands for
}

// kindPool is the particles of one kind. A kind that has none has no pool, so that a game may make and drop kinds freely.
type kindPool struct {
	particle.Pool
	kind  *ParticleKind
	curve lifeCurve
}

// queuedBirths is a burst, or what an emitter has made in this frame.
type queuedBirths struct {
	Burst       // its At is not used
	kind        *ParticleKind
	first, last particle.Birth
}

// seconds returns how much time passes for particles in this frame.
func (p *particleState) seconds(s *engine.System) float32 {
	return min(s.Delta()*p.timeScale, math.MaxFloat32)
}

// drawParticles is the system that moves the particles, and adds them to the draw list.
func drawParticles(s *engine.System) func() {
	state := particleStateOf(s)
	state.random = particle.Random(s.Rand().Uint64())
	list := engine.Resource[batch.List](s)
	screen := engine.ReadResource[Screen](s)
	assets := assetCacheOf(s)
	restores := engine.NewReader[engine.Restored](s)
	return func() {
		if wasRestored(restores) {
			state.clear()
		}
		if len(state.pools) == 0 && len(state.queue) == 0 {
			return
		}

		state.point = 1 / screen.camera.zoom(screen.Size)
		err := state.advance(state.seconds(s))
		if err == nil {
			err = state.bearQueued()
		}
		state.queue = state.queue[:0]
		if err != nil {
			s.Fail(fmt.Errorf("render: %w", err))
		}

		state.dropEmptyPools()
		for _, pool := range state.pools {
			pool.draw(list, assets, state.point)
		}
	}
}

func (p *particleState) clear() {
	for _, pool := range p.pools {
		pool.Clear()
	}
}

// advance lets time pass in every pool.
func (p *particleState) advance(seconds float32) error {
	p.rows = 0
	for _, pool := range p.pools {
		if err := pool.readKind(); err != nil {
			return err
		}
		pool.Advance(seconds)
		p.rows += pool.Rows()
	}
	return nil
}

// readKind checks the pool's kind, which the game may have changed, and takes its forces.
func (p *kindPool) readKind() error {
	if err := p.kind.check(); err != nil {
		return err
	}
	p.SetForces(particle.Forces{Gravity: p.kind.Gravity, Drag: p.kind.Drag})
	return nil
}

// poolOf returns a kind's pool, which it makes if need be.
func (p *particleState) poolOf(kind *ParticleKind) (*kindPool, error) {
	kind = p.orZeroKind(kind)
	if pool := p.byKind[kind]; pool != nil {
		return pool, nil
	}

	if len(p.unused) == 0 {
		p.unused = append(p.unused, &kindPool{Pool: particle.Pool{Spares: &p.spares}})
	}
	pool := p.unused[len(p.unused)-1]
	pool.kind = kind
	if err := pool.readKind(); err != nil {
		return nil, err
	}
	p.unused = p.unused[:len(p.unused)-1]
	p.pools = append(p.pools, pool)
	p.byKind[kind] = pool
	return pool, nil
}

func (p *particleState) orZeroKind(kind *ParticleKind) *ParticleKind {
	if kind == nil {
		return &p.zeroKind
	}
	return kind
}

func (p *particleState) dropEmptyPools() {
	kept := p.pools[:0]
	for _, pool := range p.pools {
		if pool.Rows() > 0 {
			kept = append(kept, pool)
			continue
		}
		delete(p.byKind, pool.kind)
		pool.kind = nil
		pool.Clear()
		p.unused = append(p.unused, pool)
	}
	p.pools = kept
}

// bearQueued carries out the queued births, as far as the limits allow.
func (p *particleState) bearQueued() error {
	for i := range p.queue {
		queued := &p.queue[i]
		pool, err := p.poolOf(queued.kind)
		if err != nil {
			return err
		}
		var births particle.Births
		queued.describe(&births, pool.kind, p.point)
		births.Count = p.makeRoom(pool, queued.Count)
		pool.Add(&births, &p.random)
		p.rows += births.Count
	}
	return nil
}

// makeRoom returns how many of the wanted particles a pool may have. The dead make way first.
func (p *particleState) makeRoom(pool *kindPool, wanted int) int {
	if limit := pool.kind.Limit; limit > 0 && wanted > limit-pool.Rows() {
		p.sweep(pool)
		wanted = min(wanted, max(limit-pool.Rows(), 0))
	}
	if wanted > MaxParticles-p.rows {
		for _, other := range p.pools {
			p.sweep(other)
		}
	}
	return min(wanted, MaxParticles-p.rows)
}

func (p *particleState) sweep(pool *kindPool) {
	p.rows -= pool.Rows()
	pool.Sweep()
	p.rows += pool.Rows()
}

// describe fills in births, which must be zero, except for their count. point is the units in a screen point.
func (q *queuedBirths) describe(births *particle.Births, k *ParticleKind, point float32) {
	births.First = q.first
	births.Last = q.last
	births.Life = particle.Range(k.Life.orOne())
	births.Size = particle.Range(k.Size.orOne().times(cmp.Or(q.Size, 1)))
	births.Angle = particle.Range(k.Angle)
	births.Spin = particle.Range(k.Spin)
	births.Velocity = q.Velocity
	births.Outward = k.Outward
	if k.Area != (Shape{}) {
		k.Area.write(&births.Area, unscaled())
	}

	speed := k.Speed
	if speed == (Range{}) && k.makesDots() {
		speed = Range{particleDotSlowest, particleDotSpeed}.times(point)
	}
	births.Speed = particle.Range(speed.times(cmp.Or(q.Speed, 1)))

	direction := q.Direction
	if direction == (engine.Vec2{}) {
		direction = k.Direction
	}
	half := min(k.Spread, fullTurn) / 2
	switch {
	case k.Outward:
		births.Heading = particle.Range{Min: -half, Max: half}
	case direction == engine.Vec2{}:
		births.Heading = particle.Range{Max: fullTurn}
	default:
		middle := direction.Angle()
		births.Heading = particle.Range{Min: middle - half, Max: middle + half}
	}

	color := q.Color.orWhite()
	births.Colors = [2]batch.RGBA{batch.RGBA(color), batch.RGBA(color)}
	if spread := k.ColorSpread; spread.A != 0 {
		part := float32(spread.A) / 255
		spread.A = color.A
		births.Colors[1] = batch.RGBA(color.Lerp(spread, part))
	}
}

// draw adds the pool's particles that some camera may see to the draw list.
func (p *kindPool) draw(list *batch.List, assets *assetCache, point float32) {
	k := p.kind
	area := batch.NoBounds()
	for i := range list.Views {
		if view := &list.Views[i]; view.Sees(int32(k.Layer)) {
			area = area.Including(view.Center.Sub(view.HalfExtent), view.Center.Add(view.HalfExtent))
		}
	}

	p.curve.update(k)
	record, length, reach := k.addRecord(list, assets, point)
	out := &list.Particles
	kind := batch.ParticleKind{Turning: k.turning(), FirstTurn: len(out.Turns), Frames: max(k.Frames, 1), RandomFrame: k.RandomFrame}
	if length > 0 {
		kind.Stretch = k.Stretch / length
	}

	first := len(out.Positions)
	p.Draw(out, particle.Sight{Area: area, Reach: reach * p.curve.largest, Stretch: kind.Stretch}, kind.Turning)
	if len(out.Positions) > first {
		list.AddParticles(int32(k.Layer), record, batch.Style{Blend: batch.Blend(k.Blend)}, kind, &p.curve.steps, first)
	}
}

// addRecord adds the record of a particle of size 1. It also returns the particle's length along x, and a distance from
// its position that no part of it exceeds.
func (k *ParticleKind) addRecord(list *batch.List, assets *assetCache, point float32) (ref batch.Ref, length, reach float32) {
	if !k.Sprite.Image.IsZero() {
		// The vertex shader multiplies the size and the tint, so neither may be left to its default.
		sprite := k.Sprite
		sprite.Size = assets.size(&k.Sprite)
		sprite.Tint = sprite.Tint.orWhite()
		records, ref := list.Sprites(1)
		records[0] = batch.Sprite{}
		sprite.write(&records[0], assets.slot(&k.Sprite.Image))
		return ref, abs(sprite.Size.X), spriteReach(sprite.Size.X, sprite.Anchor.X) + spriteReach(sprite.Size.Y, sprite.Anchor.Y)
	}

	shape := k.Shape
	if k.makesDots() {
		shape = Circle(particleDotRadius * point)
	}
	record, ref := list.Shape()
	shape.write(record, unscaled())
	k.Material.write(record)

	g := &record.Geometry
	length = 2 * g[0]
	if record.Kind == batch.Triangle {
		length = max(g[0], g[2], g[4]) - min(g[0], g[2], g[4])
	}
	return ref, length, shape.reach(unscaled()) + max(k.Material.GlowRadius, 0)
}
