package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// This file is ShapeWar's simulation. Cubes fall from the top of the field. The player moves a launcher along the
// bottom and fires balls up at them, and loses a life for each cube that lands.

// Lengths are in pixels of the field, with y up. Speeds are per second.
const (
	fieldWidth, fieldHeight = 320, 480
	second                  = 60 // ticks
	startingLives           = 5

	launcherY           = 30
	launcherStep        = 5       // in a tick
	leftmost, rightmost = 22, 298 // the limits of x, for the launcher and for new cubes
	muzzleY             = 42      // where the loaded ball sits

	reloadTicks = 15
	ballSpeed   = 600
	boxSide     = 32                         // of the collider of a ball or a cube
	spinRate    = 5 * second * math.Pi / 180 // 5° a tick, in radians a second

	explosionFrames = 10 // in one second
)

// kinds describes the cubes. Their chances add up to 100.
var kinds = [...]struct {
	chance, score, hitPoints int
	speed                    float32 // as a multiple of fallSpeed
}{
	Green:  {chance: 40, speed: 1, score: 1, hitPoints: 1},
	Red:    {chance: 40, speed: 1, score: 1, hitPoints: 1},
	Orange: {chance: 10, speed: 0.6, score: 2, hitPoints: 2},
	Purple: {chance: 10, speed: 0.4, score: 3, hitPoints: 3},
}

// spawnPeriod and fallSpeed make the game harder as t, the ticks of play, goes up. The ticks between
// cubes fall by one every 30 seconds, from 60 to 30. The speed rises by 2 every second.
func spawnPeriod(t int) int   { return 60 - min(30, t/1800) }
func fallSpeed(t int) float32 { return 60 + float32(t)/30 }

// simulate builds the whole game, less its presentation. When the computer plays, it skips the title scene.
func simulate(app *engine.App, computer bool) {
	register(app.Sim())
	render.Animate(app)
	engine.Resource[Pilot](app.Sim()).Computer = computer
	engine.Resource[Round](app.Sim()).Lives = startingLives

	first := Title
	if computer {
		first = Play
	}
	engine.AddState(app.Sim(), first)
	engine.OnEnter(app, Play, beginRound)

	// The engine has just moved and turned everything, and advanced the explosions.
	playing := engine.In(Play)
	app.Add(engine.Update, countTicks, playing)
	app.Add(engine.Update, explodeCubes, playing)
	app.Add(engine.Update, scoreExplosions, playing)
	app.Add(engine.Update, spawnCubes, playing)
	app.Add(engine.Update, readPlayer, playing)
	app.Add(engine.Update, playComputer, playing)
	app.Add(engine.Update, moveLauncher, playing)
	app.Add(engine.Update, fire, playing)
	app.Add(engine.Update, collide, playing, engine.After(fire)) // a ball can hit as soon as it flies
	app.Add(engine.Update, leaveField, playing)

	app.Add(engine.PostUpdate, obeyOrders, engine.Notified(), engine.WhilePaused()) // Notified: only when there are orders
}

// register names the components, so that saved games outlive a change of package or type name.
func register(w *engine.World) {
	archetype.Register[Launcher](w, "Launcher")
	archetype.Register[Ball](w, "Ball")
	archetype.Register[Cube](w, "Cube")
	archetype.Register[Health](w, "Health")
	archetype.Register[Collider](w, "Collider")
	archetype.Register[Explosion](w, "Explosion")
	archetype.Register[InPlay](w, "Scene")
}

// Stage is the scene that the game is in. A pause and a lost round are Play with the engine paused.
type Stage uint8

const (
	Title Stage = iota
	Play
)

// Kind is a cube's colour.
type Kind uint8

const (
	Green Kind = iota
	Red
	Orange
	Purple
)

func (k Kind) String() string { return [...]string{"green", "red", "orange", "purple"}[k] }

// The actions that a player can hold down.
const (
	Left engine.Action = iota
	Right
	Fire
)

// Order is the command by which menus reach the simulation.
type Order uint8

const (
	Start Order = iota // a new round
	Pause
	Resume
	Leave // for the title scene
)

// Components.
type (
	// Launcher is the player's vehicle, which fires the balls.
	Launcher struct{ Reload engine.Timer }
	// Ball sits on the launcher until it is given an engine.Velocity.
	Ball struct{}
	// Cube falls until it has an Explosion.
	Cube struct{ Kind Kind }
	// Health is how many more balls a cube takes.
	Health struct{ Points int }
	// Collider is a box that does not turn with its entity.
	Collider struct{ Side float32 }
	// Explosion marks a cube that is despawned when its render.Animation ends.
	Explosion struct{}
	// InPlay marks an entity that is despawned when its round ends.
	InPlay = engine.Scene[Stage]
)

// Resources.
type (
	// Round is one game, from the first cube to the last life.
	Round struct {
		Ticks, Score, Lives int
		Over                bool
		EndedAt             uint64 // the engine's tick
	}
	// Pilot says who works the launcher, and which actions they hold in this tick.
	Pilot struct {
		Computer bool
		Held     engine.Actions
	}
)

// Events. They carry positions, since the world has moved on by the time that they are shown.
type (
	RoundBegan struct{}
	Fired      struct{ At engine.Vec2 }
	Hit        struct{ At engine.Vec2 }
	Exploded   struct{ At engine.Vec2 }
	Landed     struct{ At engine.Vec2 }
	RoundEnded struct{}
	Scored     struct {
		At     engine.Vec2
		Points int
	}
)

func (c Collider) touches(at engine.Position, other Collider, otherAt engine.Position) bool {
	reach := (c.Side + other.Side) / 2
	return abs(at.X-otherAt.X) <= reach && abs(at.Y-otherAt.Y) <= reach
}

func abs(v float32) float32 { return max(v, -v) }

// ballSpawner spawns balls that sit on the launcher.
type ballSpawner struct {
	*archetype.Spawner8[Ball, Collider, engine.Position, engine.Rotation, engine.Spin, render.Sprite, render.Layer, InPlay]
}

func newBallSpawner(in archetype.Scope) ballSpawner {
	return ballSpawner{archetype.NewSpawner8[Ball, Collider, engine.Position, engine.Rotation, engine.Spin, render.Sprite, render.Layer, InPlay](in)}
}

// load spawns a ball on a launcher that is at x.
func (m ballSpawner) load(x float32) archetype.Entity {
	return m.Spawn(Ball{}, Collider{boxSide}, engine.Position{X: x, Y: muzzleY},
		engine.Rotation{}, engine.Spin{Rate: spinRate}, ballSprite, ballLayer, InPlay{State: Play})
}

// fallingCube lists the components of a cube.
type fallingCube struct {
	Cube
	Health
	Collider
	InPlay
	engine.Position
	engine.Velocity
	engine.Rotation
	engine.Spin
	engine.Name
	render.Sprite
	render.Layer
}

// cubeSpawner spawns falling cubes.
type cubeSpawner struct {
	*archetype.StructSpawner[fallingCube]
}

func newCubeSpawner(in archetype.Scope) cubeSpawner {
	return cubeSpawner{archetype.NewStructSpawner[fallingCube](in)}
}

// drop spawns a cube that falls at baseSpeed times its kind's speed.
func (h cubeSpawner) drop(kind Kind, at engine.Position, baseSpeed float32) archetype.Entity {
	return h.Spawn(fallingCube{
		Cube:     Cube{kind},
		Health:   Health{kinds[kind].hitPoints},
		Collider: Collider{boxSide},
		InPlay:   InPlay{State: Play},
		Position: at,
		Velocity: engine.Velocity{Y: -baseSpeed * kinds[kind].speed},
		Spin:     engine.Spin{Rate: spinRate},
		Name:     "cube",
		Sprite:   cubeSprite(kind),
		Layer:    cubeLayer,
	})
}

// beginRound resets the score and the lives, and spawns the launcher with its first ball.
func beginRound(s *engine.System) func() {
	round := engine.Resource[Round](s)
	began := engine.NewWriter[RoundBegan](s)
	launchers := archetype.NewSpawner6[Launcher, engine.Position, render.Sprite, render.Layer, InPlay, engine.Name](s)
	balls := newBallSpawner(s)
	return func() {
		*round = Round{Lives: startingLives}
		launchers.Spawn(Launcher{}, engine.Position{X: fieldWidth / 2, Y: launcherY}, launcherSprite, launcherLayer, InPlay{State: Play}, "launcher")
		balls.load(fieldWidth / 2)
		began.Send(RoundBegan{})
	}
}

func countTicks(s *engine.System) func() {
	round := engine.Resource[Round](s)
	return func() { round.Ticks++ }
}

// explodeCubes turns each cube that has no health left into an explosion. One bundle adds and removes all the
// components, so the cube changes tables once.
func explodeCubes(s *engine.System) func() {
	cubes := archetype.NewQuery3[Cube, Health, engine.Position](s,
		archetype.Read[Cube](), archetype.Read[Health](), archetype.Read[engine.Position](), archetype.Without[Explosion]())
	explode := archetype.NewBundle4[Explosion, render.Animation, render.Sprite, engine.Rotation](s,
		archetype.Without[engine.Velocity](), archetype.Without[Collider](), archetype.Without[engine.Spin]())
	exploded := engine.NewWriter[Exploded](s)
	return func() {
		for row := range cubes.Rows() {
			cube, health, at := row.Get()
			if health.Points == 0 {
				frames := render.Animation{First: int(cube.Kind) * explosionFrames, Frames: explosionFrames, FPS: explosionFrames, Mode: render.Once}
				explode.Set(row.Entity(), Explosion{}, frames, explosionSprite, engine.Rotation{})
				exploded.Send(Exploded{at.Vec()})
			}
		}
	}
}

// scoreExplosions despawns each explosion that has ended, and scores its cube.
func scoreExplosions(s *engine.System) func() {
	explosions := archetype.NewQuery3[Cube, render.Animation, engine.Position](s,
		archetype.Read[Cube](), archetype.Read[render.Animation](), archetype.Read[engine.Position](), archetype.With[Explosion]())
	round := engine.Resource[Round](s)
	scored := engine.NewWriter[Scored](s)
	return func() {
		for row := range explosions.Rows() {
			cube, frames, at := row.Get()
			if frames.Done() {
				s.Despawn(row.Entity())
				round.Score += kinds[cube.Kind].score
				scored.Send(Scored{At: at.Vec(), Points: kinds[cube.Kind].score})
			}
		}
	}
}

// spawnCubes drops a random cube at intervals.
func spawnCubes(s *engine.System) func() {
	round := engine.ReadResource[Round](s)
	cubes := newCubeSpawner(s)
	random := s.Rand()
	return func() {
		if t := round.Ticks; t%spawnPeriod(t) == 0 {
			x := leftmost + random.IntN(rightmost-leftmost+1)
			cubes.drop(kindFor(random.IntN(100)), engine.Position{X: float32(x), Y: fieldHeight}, fallSpeed(t))
		}
	}
}

// kindFor returns the kind that a roll from 0 to 99 stands for.
func kindFor(roll int) (kind Kind) {
	for ; roll >= kinds[kind].chance; kind++ {
		roll -= kinds[kind].chance
	}
	return kind
}

// readPlayer copies the player's actions to the Pilot. A tap between two ticks counts as held for one.
func readPlayer(s *engine.System) func() {
	pilot := engine.Resource[Pilot](s)
	return func() { pilot.Held = s.Input(0).Held | s.Input(0).Pressed }
}

// moveLauncher moves the launcher, and the ball on it, as the Pilot says.
func moveLauncher(s *engine.System) func() {
	pilot := engine.ReadResource[Pilot](s)
	launchers := archetype.NewQuery1[engine.Position](s, archetype.With[Launcher]())
	loaded := archetype.NewQuery1[engine.Position](s, archetype.With[Ball](), archetype.Without[engine.Velocity]())
	return func() {
		for at := range launchers.All() {
			switch {
			case pilot.Held.Has(Right):
				at.X = min(at.X+launcherStep, rightmost)
			case pilot.Held.Has(Left):
				at.X = max(at.X-launcherStep, leftmost)
			}
			for ball := range loaded.All() {
				ball.X = at.X
			}
		}
	}
}

// fire launches the loaded ball and loads another, while Fire is held and the launcher has reloaded.
func fire(s *engine.System) func() {
	pilot := engine.ReadResource[Pilot](s)
	launchers := archetype.NewQuery1[Launcher](s)
	loaded := archetype.NewQuery1[engine.Position](s,
		archetype.Read[engine.Position](), archetype.With[Ball](), archetype.Without[engine.Velocity]())
	velocity := archetype.Of[engine.Velocity](s)
	balls := newBallSpawner(s)
	fired := engine.NewWriter[Fired](s)
	return func() {
		for launcher := range launchers.All() {
			launcher.Reload.Tick()
			if !launcher.Reload.Done() || !pilot.Held.Has(Fire) {
				continue
			}
			launcher.Reload = engine.Timer{Length: reloadTicks}
			for ball := range loaded.Rows() {
				velocity.Set(ball.Entity(), engine.Velocity{Y: ballSpeed})
				balls.load(ball.Get().X)
				fired.Send(Fired{ball.Get().Vec()})
			}
		}
	}
}

// collide lets each flying ball take a point of health from the first cube that it touches.
func collide(s *engine.System) func() {
	readBox := archetype.Read[Collider]()
	readPosition := archetype.Read[engine.Position]()
	balls := archetype.NewQuery2[Collider, engine.Position](s, readBox, readPosition, archetype.With[Ball](), archetype.With[engine.Velocity]())
	cubes := archetype.NewQuery4[Health, render.Sprite, Collider, engine.Position](s, readBox, readPosition)
	hit := engine.NewWriter[Hit](s)
	return func() {
		for ball := range balls.Rows() {
			ballBox, ballAt := ball.Get()
			for cube := range cubes.Rows() {
				health, sprite, box, at := cube.Get()
				if health.Points > 0 && box.touches(*at, *ballBox, *ballAt) {
					health.Points--
					sprite.Frame++ // more cracks
					s.Despawn(ball.Entity())
					hit.Send(Hit{at.Vec().Lerp(ballAt.Vec(), 0.5)})
					break
				}
			}
		}
	}
}

// leaveField despawns the balls and cubes that have left the field. A cube that lands costs a life, and the
// last life ends the round.
func leaveField(s *engine.System) func() {
	balls := archetype.NewQuery1[engine.Position](s, archetype.Read[engine.Position](), archetype.With[Ball]())
	cubes := archetype.NewQuery1[engine.Position](s, archetype.Read[engine.Position](), archetype.With[Cube](), archetype.Without[Explosion]())
	round := engine.Resource[Round](s)
	pause := engine.PauseOf(s)
	landed := engine.NewWriter[Landed](s)
	ended := engine.NewWriter[RoundEnded](s)
	return func() {
		for ball := range balls.Rows() {
			if ball.Get().Y > fieldHeight {
				s.Despawn(ball.Entity())
			}
		}
		for cube := range cubes.Rows() {
			if at := cube.Get(); at.Y < 0 {
				s.Despawn(cube.Entity())
				round.Lives = max(round.Lives-1, 0)
				landed.Send(Landed{at.Vec()})
			}
		}
		if round.Lives == 0 {
			round.Over = true
			round.EndedAt = s.Ticks()
			pause.Turn(true)
			ended.Send(RoundEnded{})
		}
	}
}

// obeyOrders carries out the menus' orders. It has the last phase to itself, so a pause falls between two
// ticks of play.
func obeyOrders(s *engine.System) func() {
	orders := engine.CommandsOf[Order](s)
	round := engine.ReadResource[Round](s)
	stage := engine.StateOf[Stage](s)
	pause := engine.PauseOf(s)
	return func() {
		for _, order := range orders.All() {
			switch {
			case order == Start:
				stage.Go(Play)
				pause.Turn(false)
			case order == Leave:
				stage.Go(Title)
				pause.Turn(false)
			case stage.Current() == Play && !round.Over:
				pause.Turn(order == Pause)
			}
		}
	}
}
