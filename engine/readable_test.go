package engine_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// rope is an attachment's state that can become invalid.
type rope struct {
	Tension int
	Spliced bool `colonnade:"transient"`
}

var errSnapped = errors.New("the rope has snapped")

func (r *rope) Validate() error {
	if r.Tension > 100 && !r.Spliced {
		return errSnapped
	}
	return nil
}

func TestAnAttachmentThatWouldNotLoadIsNotEncoded(t *testing.T) {
	var live rope
	app := engine.New(engine.Options{})
	engine.Attach(app, "rigging", func(r *rope) { *r = live }, func(r *rope) { live = *r })

	// A file does not hold the transient field that excuses the second state.
	for _, state := range []rope{{Tension: 101}, {Tension: 101, Spliced: true}} {
		live = state
		var snapshot engine.Snapshot
		must(t, snapshot.Take(app))
		_, err := snapshot.Encode()
		mentions(t, err, "attachment rigging", errSnapped.Error())
		equal(t, "the cause is kept", errors.Is(err, errSnapped), true)
		must(t, snapshot.Restore(app))
	}

	live = rope{Tension: 100}
	lostOnly(t, decodeInto(t, app, encoded(t, app)))
}

func TestOnlyTheAttachmentsInTheDataAreValidated(t *testing.T) {
	app := engine.New(engine.Options{})
	engine.Attach(app, "rigging", func(r *rope) { r.Tension = 101 }, func(*rope) {})
	lostOnly(t, decodeInto(t, app, encoded(t, engine.New(engine.Options{}))))
}

func TestATypeWhoseNameIsTakenIsNotEncoded(t *testing.T) {
	type Title string
	app := engine.New(engine.Options{})
	archetype.Register[Title](app.Sim().World, "string")
	*engine.Resource[any](app.Sim()) = "plain"
	var snapshot engine.Snapshot
	must(t, snapshot.Take(app))
	mentions(t, snapshot.Portable(), "Title", `"string"`, "another name")
}

// knot is an attachment's state that loads when it is frayed, and is not written then.
type knot struct {
	Frayed bool
	Tier   archetype.Entity `colonnade:"transient"`
}

func (k *knot) ValidateWrite(nameOf func(archetype.Entity) engine.Name) error {
	if k.Frayed {
		return fmt.Errorf("the knot of %q is frayed", nameOf(k.Tier))
	}
	return nil
}

func TestAnAttachmentCanRefuseToBeWrittenAndNameAnEntity(t *testing.T) {
	var live knot
	app := engine.New(engine.Options{})
	engine.Attach(app, "rigging", func(k *knot) { *k = live }, func(k *knot) { live = *k })
	app.Sim().Spawn(engine.Name("cook"))
	bosun := app.Sim().Spawn(engine.Name("bosun"))
	stowaway := app.Sim().Spawn()
	lostOnly(t, decodeInto(t, app, encoded(t, app)))

	for tier, name := range map[archetype.Entity]string{bosun: `"bosun"`, stowaway: `""`} {
		live = knot{Frayed: true, Tier: tier}
		var snapshot engine.Snapshot
		must(t, snapshot.Take(app))
		app.Sim().Despawn(tier) // the name must come from the snapshot
		_, err := snapshot.Encode()
		mentions(t, err, "attachment rigging", "the knot of "+name+" is frayed")
	}
}
