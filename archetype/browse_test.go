package archetype_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
)

func TestToolsPageThroughTables(t *testing.T) {
	type Mass struct{ Kilograms int }
	type Marked struct{}
	w := archetype.NewWorld()
	var all []archetype.Entity
	for n := range 1500 {
		all = append(all, w.Spawn(Mass{n}))
	}
	marked := w.Spawn(Mass{}, Marked{})
	d := archetype.DynamicOf(w)

	table, _ := d.TableOf(all[0])
	if got := slices.Concat(table.Entities(0), table.Entities(1024)); !slices.Equal(got, all) || table.Len() != 1500 {
		t.Errorf("two chunks gave %d entities, of %d", len(got), table.Len())
	}
	if !slices.Equal(table.Entities(1000), all[1000:1024]) || table.Entities(1500) != nil || table.Entities(-1) != nil {
		t.Error("a run does not end with its chunk, or its table")
	}
	other, _ := d.TableOf(marked)
	mark := other.Components()[0].ID
	if !other.Has(mark) || table.Has(mark) || table.Has(-1) || table.Has(99) {
		t.Error("Has is wrong")
	}
	masses := table.Values(table.Components()[0].ID, 1498).Interface().([]Mass)
	if !slices.Equal(masses, []Mass{{1498}, {1499}}) || table.Values(mark, 0).IsValid() || other.Values(mark, 0).IsValid() {
		t.Errorf("the last values are %v, or a tag has some", masses)
	}
	if !slices.Equal(d.Tables(), []archetype.Table{other, table}) {
		t.Error("the tables are not in the order of queries")
	}

	w.Despawn(marked)
	w.Compact()
	if _, ok := d.TableOf(marked); ok || other.Len() != 0 || other.Entities(0) != nil || table.Entities(0)[0] != all[0] {
		t.Error("kept tables do not show the world as it is")
	}
}

func TestToolsReachVariables(t *testing.T) {
	w := archetype.NewWorld()
	score := archetype.Variable[int](w, "score")
	maps.Collect(archetype.DynamicOf(w).Variables())["score"].SetInt(7)
	if *score != 7 {
		t.Errorf("the score is %d, want 7", *score)
	}
}
