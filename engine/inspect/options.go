package inspect

import (
	"fmt"
	"iter"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file has what a game tells the inspector. It is in every build, with or without the inspector itself.

// Options configure an [Inspector]. The zero value is valid.
type Options struct {
	// Addr is where to listen, such as "127.0.0.1:0" or ":8080". Without a host it
	// means loopback, and if it is empty any free port there.
	Addr string

	// Token is the secret in the URL. If it is empty, a random one is made. A program that is started again with the same
	// Token and port serves the same URL, and an open page carries on. Make it with [crypto/rand.Text]: Open refuses fewer
	// than 26 characters, fewer than 8 different ones, and any but ASCII letters, digits, - and _.
	Token string

	// Paused opens the inspector with the game paused, except in network play. See [Inspector.Paused].
	Paused bool

	// Game names the game on the page. It and Settings are kept in the levels that are saved, as in any save file.
	Game, Settings string

	// History is the most bytes that the snapshots for rewinding may hold, with all that they refer to. Zero means 512 MiB.
	History int

	// Replay is the player that drives the app, if any. With one, edits are refused, and rewinding seeks in the replay.
	Replay interface {
		Position() int
		Seek(position int) error
	}

	// Over reports whether the run has reached its end, past which no tick is run. See [Inspector.Done].
	Over func() bool

	// Validate may refuse the edit of a field. It is given a pointer to a copy of the edited value, and then to each value
	// that holds it, up to the component or resource. It returns nil for a type that it does not know. A type's own method
	// Validate() error is called in the same way. Neither can refuse the edit of a value that was invalid before.
	Validate func(value any) error

	// Outlines yields lines to draw in the scene, such as those of physics. The ends are in the world.
	Outlines iter.Seq[Outline]

	// Preview draws the scene as the game does. Set it to render.Preview(app); without it, the scene has only dots and outlines.
	// It begins a picture, whose step is then called once a frame until it returns a reply or an error.
	Preview func(request []byte) (step func(until time.Time) (reply []byte, err error))

	// Log receives a message when a failure pauses the game, and a warning if other machines can reach Addr.
	Log func(message string)
}

// Outline is one stroke of an entity's shape.
type Outline struct {
	Entity   archetype.Entity
	From, To engine.Vec2
	Faint    bool // draw it dimmed, as for a physics sensor
}

// offers holds the prefabs of [Offer]. It is a resource of the presentation, so that it is not simulated state.
type offers struct {
	prefabs map[string]*archetype.Prefab `colonnade:"transient"`
}

// Offer lets the page spawn a prefab by name. A game can call it at any time outside systems, with or without an inspector.
func Offer(app *engine.App, name string, prefab *archetype.Prefab) {
	if name == "" || prefab == nil {
		panic(fmt.Sprintf("inspect: Offer %q: it has no name, or no prefab; give both", name))
	}
	o := engine.Resource[offers](app.View())
	if o.prefabs == nil {
		o.prefabs = map[string]*archetype.Prefab{}
	}
	o.prefabs[name] = prefab
}
