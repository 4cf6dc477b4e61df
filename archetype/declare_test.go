package archetype

import "testing"

func TestDeclareCoversValuesAndPrefabs(t *testing.T) {
	type loose struct{ N int }
	type packed struct{ N int }
	workshop := NewWorld()
	prefab, err := NewPrefab(workshop, workshop.Spawn(packed{}))
	if err != nil {
		t.Fatal(err)
	}
	w := NewWorld()
	had := len(Declared(w))
	Declare(w, loose{}, prefab)
	if got := len(Declared(w)) - had; got != 2 {
		t.Errorf("%d types were declared, want 2", got)
	}
}
