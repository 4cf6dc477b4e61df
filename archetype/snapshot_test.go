package archetype_test

import (
	"net/netip"
	"slices"
	"testing"
	"unique"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage"
)

func hashOf(t *testing.T, w *archetype.World) []archetype.Digest {
	t.Helper()
	digests, err := archetype.Hashes(w)
	must(t, err)
	return digests
}

// changedParts names the digests of after that are not in before.
func changedParts(before, after []archetype.Digest) (names []string) {
	for _, part := range after {
		if !slices.Contains(before, part) {
			names = append(names, part.Name)
		}
	}
	return names
}

func TestRestoreRepeatsTheFuture(t *testing.T) {
	w := newWorld(t)
	for i, e := range spawnHealthy(w, 2*storage.ChunkRows) {
		if i%3 == 0 {
			w.Despawn(e)
		}
	}
	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))
	future := spawnHealthy(w, storage.ChunkRows)
	want := hashOf(t, w)

	// This world has other component ids, chunk numbers and tables.
	busy := newWorld(t)
	busy.Spawn(newBag(1), Position{})
	for _, target := range []*archetype.World{w, busy} {
		must(t, snapshot.Restore(target))
		for _, e := range future {
			equal(t, "a handle from the undone future is alive", target.Alive(e) || archetype.Of[Health](target).Has(e), false)
		}
		equal(t, "the same handles come again", slices.Equal(spawnHealthy(target, storage.ChunkRows), future), true)
		equal(t, "the same hash", slices.Equal(hashOf(t, target), want), true)
	}
}

func TestSnapshotsAreDeepAndKeepSharing(t *testing.T) {
	w := newWorld(t)
	bag := newBag(1)
	bags := archetype.Of[Bag](w)
	a, b := w.Spawn(bag), w.Spawn(bag, Frozen{})
	shared := archetype.Variable[*int](w, "shared")
	*shared = bag.Pointer
	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))

	for range 2 { // a restored world must not write into the snapshot either
		live := bags.Get(a)
		*live.Pointer, live.Numbers[1], live.Index[live.Text] = 5, 5, 5
		equal(t, "through the other entity", *bags.Get(b).Pointer+bags.Get(b).Numbers[1]+bags.Get(b).Index["1"], 15)
		equal(t, "through the variable", **shared, 5)
		must(t, snapshot.Restore(w))
		equal(t, "restored", bags.Get(a).number(), 1)
	}
}

func TestVariables(t *testing.T) {
	w := newWorld(t)
	empty := hashOf(t, w)
	score := archetype.Variable[int](w, "score")
	equal(t, "asking changes the hash", slices.Equal(hashOf(t, w), empty), true)
	*score = 3
	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))

	later := archetype.Variable[string](w, "later")
	*score, *later = 4, "text"
	must(t, snapshot.Restore(w))
	equal(t, "score", *score, 3)
	equal(t, "a variable made after the snapshot", *later, "")

	fresh := newWorld(t)
	must(t, snapshot.Restore(fresh))
	equal(t, "score in a fresh world", *archetype.ReadVariable[int](fresh, "score"), 3)
}

func TestHashNamesWhatChanged(t *testing.T) {
	for _, test := range []struct {
		want   []string
		change func(w *archetype.World, e archetype.Entity)
	}{
		{[]string{"Health"}, func(w *archetype.World, e archetype.Entity) { archetype.Of[Health](w).Get(e).Points++ }},
		{[]string{"score"}, func(w *archetype.World, _ archetype.Entity) { *archetype.Variable[int](w, "score") = 1 }},
		{[]string{"entities"}, func(w *archetype.World, _ archetype.Entity) { w.Despawn(w.Spawn()) }},
		{[]string{"entities"}, func(w *archetype.World, e archetype.Entity) { w.Disable(e) }},
		{[]string{"Health"}, func(w *archetype.World, e archetype.Entity) { archetype.Of[Health](w).Disable(e) }},
		{[]string{"Health", "entities"}, func(w *archetype.World, e archetype.Entity) { // the same rows in another order
			archetype.Of[Frozen](w).Set(e, Frozen{})
			archetype.Of[Frozen](w).Remove(e)
		}},
	} {
		w := newWorld(t)
		archetype.Register[Health](w, "Health")
		e := spawnHealthy(w, 3)[0]
		w.Spawn(Position{})
		before := hashOf(t, w)
		test.change(w, e)
		if got := changedParts(before, hashOf(t, w)); !slices.Equal(got, test.want) {
			t.Errorf("changed parts = %q, want %q", got, test.want)
		}
	}
}

func TestRestoreBringsRegisteredNames(t *testing.T) {
	w := newWorld(t)
	archetype.Register[Velocity](w, "A")
	w.Spawn(Health{1}, Frozen{})
	w.Spawn(Health{2}, Velocity{})
	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))

	unnamed := newWorld(t)
	unnamed.Spawn(Velocity{}, Health{})
	must(t, snapshot.Restore(unnamed))
	equal(t, "the same hash", slices.Equal(hashOf(t, unnamed), hashOf(t, w)), true)

	clashing := newWorld(t)
	archetype.Register[Position](clashing, "A")
	e := clashing.Spawn(Position{})
	mentions(t, snapshot.Restore(clashing), "Velocity", `"A"`, "Register")
	equal(t, "untouched after the error", archetype.Of[Position](clashing).Has(e), true)
}

func TestSnapshotErrors(t *testing.T) {
	type Button struct{ OnClick func() }
	w := newWorld(t)
	var snapshot archetype.Snapshot
	mentions(t, snapshot.Restore(w), "empty")
	w.Defer(func() { mentions(t, snapshot.Take(w), "unfinished") })

	*archetype.Variable[int](w, "v") = 1
	must(t, snapshot.Take(w))
	w.Defer(func() { mentions(t, snapshot.Restore(w), "unfinished") })
	other := newWorld(t)
	archetype.Variable[bool](other, "v")
	mentions(t, snapshot.Restore(other), `"v"`, "int", "bool")

	button := w.Spawn(Button{})
	mentions(t, snapshot.Take(w), "Button.OnClick", "func", "transient")
	_, err := archetype.Hashes(w)
	mentions(t, err, "Button.OnClick")
	w.Despawn(button)
	must(t, snapshot.Take(w))
}

func TestInternedValuesKeepTheirIdentity(t *testing.T) {
	type Peer struct {
		Name    unique.Handle[string]
		Address netip.Addr
	}
	w := newWorld(t)
	peers := archetype.Of[Peer](w)
	peer := Peer{unique.Make("a"), netip.AddrFrom4([4]byte{1, 2, 3, 4})}
	e := w.Spawn(peer)
	var snapshot archetype.Snapshot
	must(t, snapshot.Take(w))
	before := hashOf(t, w)
	peers.Get(e).Name = unique.Make("b")
	equal(t, "changed parts", len(changedParts(before, hashOf(t, w))), 1)
	must(t, snapshot.Restore(w))
	equal(t, "the restored peer", *peers.Get(e), peer)
	equal(t, "the clone", *peers.Get(w.Clone(e)), peer)
}
