//go:build !js && !noinspector

package inspect_test

import (
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

func TestDroppedEditsAreMadeAgainOnTheRightEntities(t *testing.T) {
	r, picker := newOrchard(t)
	r.set(picker, "Position.Y", "9")
	r.ticks(5)
	r.undo()
	post := r.edit("spawn", archetype.Entity{}, args{"at": engine.Vec2{X: 1}})
	r.edit("shift", post, args{"entities": []string{post.String()}, "gesture": "drag", "offset": engine.Vec2{X: 1}})
	r.ticks(1)
	r.edit("shift", post, args{"gesture": "drag", "offset": engine.Vec2{X: 2}})
	r.set(picker, "Basket.Friend", post.String())
	r.app.Command(0, Shake{1})
	r.ticks(1)
	apples := archetype.NewQuery1[Apple](r.world)
	for row := range apples.Rows() {
		post = row.Entity()
	}
	r.edit("despawn", post, nil)

	equal(t, "edits in the future", len(r.seek(2).Later), 5)
	r.time("play")
	r.app.Command(0, Shake{2}) // these apples get the IDs of the dropped entities
	r.ticks(1)
	if s := r.status(); len(s.Later) != 0 || len(s.Dropped) != 5 || !r.world.Alive(post) {
		t.Fatalf("the status is %+v, and %v must be alive", s, post)
	}

	losses := ask[struct{ Losses []string }](r, "recover", args{"action": "redo"}).Losses
	equal(t, "the losses", strings.Join(losses, "; "), "despawn "+post.String()+": it names an entity that was not alive before the dropped ticks")
	equal(t, "the entities", r.world.Len(), 4)
	equal(t, "the undone edit", valueOf[engine.Position](r, picker).Y, 0)
	equal(t, "the place of the picker's friend", valueOf[engine.Position](r, valueOf[Basket](r, picker).Friend), engine.Position{X: 3})
	for row := range apples.Rows() {
		equal(t, "an apple's X", valueOf[engine.Position](r, row.Entity()).X, 0)
	}
	equal(t, "edits that are still dropped", len(r.status().Dropped), 0)
}

func TestAnEditInThePastSetsTheLaterOnesAside(t *testing.T) {
	r, picker := newOrchard(t)
	r.ticks(5)
	r.set(picker, "Position.X", "1")
	r.seek(2)
	r.set(picker, "Position.Y", "2")
	equal(t, "what is dropped", strings.Join(r.status().Dropped, ""), "set Picker: Position.X")
	ask[any](r, "recover", args{"action": "discard"})
	equal(t, "edits that are still dropped", len(r.status().Dropped), 0)
	equal(t, "the place", valueOf[engine.Position](r, picker), engine.Position{Y: 2})
}

func TestAReferenceToAnEntityOfTheDroppedTicksIsNotMadeAgain(t *testing.T) {
	r, picker := newOrchard(t)
	r.ticks(2)
	r.app.Command(0, Shake{1})
	r.ticks(1)
	var apple archetype.Entity
	for row := range archetype.NewQuery1[Apple](r.world).Rows() {
		apple = row.Entity()
	}
	r.set(picker, "Basket.Friend", apple.String())
	r.seek(1)
	friend := valueOf[Basket](r, picker).Friend
	r.time("play")
	r.app.Command(0, Shake{1}) // another apple, with the same ID
	r.ticks(1)

	losses := ask[struct{ Losses []string }](r, "recover", args{"action": "redo"}).Losses
	equal(t, "how many are not made again", len(losses), 1)
	equal(t, "the friend", valueOf[Basket](r, picker).Friend, friend)
}

func TestAQuickLoadNamesTheEditsThatItLoses(t *testing.T) {
	r, picker := newOrchard(t)
	var saved engine.Snapshot
	if err := saved.Take(r.app); err != nil {
		t.Fatal(err)
	}
	r.ticks(5)
	r.set(picker, "Position.X", "1")
	r.seek(2)
	r.set(picker, "Position.Y", "2")
	r.seek(1)
	if err := saved.Restore(r.app); err != nil {
		t.Fatal(err)
	}
	equal(t, "what is lost", strings.Join(r.status().Forgotten, "; "), "set Picker: Position.X; set Picker: Position.Y")
	ask[any](r, "recover", args{"action": "dismiss"})
	equal(t, "what is still listed", len(r.status().Forgotten), 0)
}

func TestARewindDropsNoWorkInChromium(t *testing.T) {
	app, _ := orchard()
	b := openBrowser(t, runLive(t, app, inspect.Options{Paused: true}).url)
	b.click("#step")
	b.waitForTick("==", 1)
	for range 3 {
		b.choose("#entities .spawn", "Empty entity")
	}
	b.wait(`$('#matches', '4 rows')`)
	b.click("#back")
	b.wait(`$('#matches', '1 row') && $('#later', '3 edits made after this tick')`)
	b.click("#play")
	b.wait(`!$('#later') && $('#dropped', '3 edits set aside')`)
	b.reload()
	b.click("#redo-dropped")
	b.wait(`$('#matches', '4 rows') && !$('#dropped') && $('#state', 'Running')`)
}
