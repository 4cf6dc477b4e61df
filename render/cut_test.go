package render

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// chase is a lagging camera on a hero who rides a cart, a long way from the origin.
type chase struct {
	t                  *testing.T
	app                *engine.App
	world              *engine.World // the hero's
	camera, hero, cart archetype.Entity
}

func newChase(t *testing.T, presented bool) *chase {
	app, _ := newApp()
	app.SetChecked(true)
	c := &chase{t: t, app: app, world: app.Sim()}
	if presented {
		c.world = app.View()
	}
	c.cart = c.world.Spawn(engine.Position{X: 5000})
	c.hero = c.world.Spawn(engine.Position{}, engine.ChildOf{Parent: c.cart})
	c.camera = app.View().Spawn(Camera{}, Follow{Target: c.hero, Presented: presented, Lag: 0.3})
	return c
}

func (c *chase) raise(e archetype.Entity, by float32) {
	archetype.Of[engine.Position](c.world).Get(e).Y += by
}

func (c *chase) announce(e archetype.Entity) {
	engine.NewWriter[engine.Teleported](c.world).Send(engine.Teleported{Entity: e})
}

// center runs a frame, and returns where the camera then is.
func (c *chase) center() engine.Vec2 {
	must(c.t, c.app.Frame(c.app.Period()))
	return archetype.Of[Camera](c.app.View()).Get(c.camera).Center
}

func (c *chase) wantLag(what string, behind float32) {
	c.t.Helper()
	if y := c.center().Y; y > behind-1 {
		c.t.Errorf("%s: the camera is at y = %v, and should lag behind %v", what, y, behind)
	}
}

func TestALaggingCameraCutsWhenItsTargetJumps(t *testing.T) {
	for name, jump := range map[string]func(*chase){
		"a teleport": func(c *chase) {
			c.raise(c.hero, 300)
			c.announce(c.hero)
		},
		"a teleport of its parent": func(c *chase) {
			c.raise(c.cart, 300)
			c.announce(c.cart)
		},
		"a new target in place of a dead one": func(c *chase) {
			c.world.Despawn(c.hero)
			c.hero = c.world.Spawn(engine.Position{X: 5000, Y: 300})
			archetype.Of[Follow](c.app.View()).Get(c.camera).Target = c.hero
		},
		"a new parent": func(c *chase) {
			lift := c.world.Spawn(engine.Position{X: 5000, Y: 300})
			archetype.Of[engine.ChildOf](c.world).Set(c.hero, engine.ChildOf{Parent: lift})
		},
		"a respawn from a pool": func(c *chase) {
			c.world.Disable(c.hero)
			c.center()
			c.raise(c.hero, 300)
			c.center()
			c.world.Enable(c.hero)
		},
		"a new camera": func(c *chase) {
			c.raise(c.hero, 300)
			c.camera = c.app.View().Spawn(Camera{}, *archetype.Of[Follow](c.app.View()).Get(c.camera))
		},
	} {
		for _, presented := range []bool{false, true} {
			c := newChase(t, presented)
			wantNear(t, "the first frame", c.center(), vec(5000, 0))
			jump(c)
			wantNear(t, name, c.center(), vec(5000, 300))
			c.raise(c.hero, 300)
			c.wantLag("moving on after "+name, 600)
		}
	}
}

// Physics announces a teleport whenever a game sets a body's pose, as one may in every tick to aim it.
func TestACameraKeepsItsLagThroughShortTeleportsAndThoseOfOthers(t *testing.T) {
	c := newChase(t, false)
	c.center()
	for range 10 {
		c.raise(c.hero, 5)
		c.announce(c.hero)
		c.center()
	}
	c.wantLag("after short teleports", 50)

	c.raise(c.hero, 300)
	c.announce(c.world.Spawn(engine.Position{}))
	c.wantLag("after another's teleport", 350)
}

func TestACameraCutsToWhatIsFarAndPansToWhatIsNear(t *testing.T) {
	c := newChase(t, false)
	c.center()
	c.raise(c.hero, 5000)
	wantNear(t, "after a leap that nobody announced", c.center(), vec(5000, 5000))

	follow := archetype.Of[Follow](c.app.View()).Get(c.camera)
	follow.Target = c.world.Spawn(engine.Position{X: 5000, Y: 5200})
	c.wantLag("on the way to a near subject", 5200)
	follow.Target = c.world.Spawn(engine.Position{})
	wantNear(t, "at a distant subject", c.center(), vec(0, 0))
}
