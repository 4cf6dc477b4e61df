package storetest_test

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	st "github.com/colonnade-engine/colonnade/archetype/internal/storetest"
	"github.com/colonnade-engine/colonnade/storage/sparse"
)

// TestMain seeds the property tests. Flags override this: try -rapid.seed=0 -rapid.checks=5000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "30", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func TestSparseLoopsAndLookUpsAreInlined(t *testing.T) {
	allowed := regexp.MustCompile(`\)\.(begin|next|end|endLoop)\(SB\)$`)
	if hot := st.CheckInlined(t, allowed, []string{"test", "-c"}, "../../../storage/sparse"); hot != 8 {
		t.Errorf("checked %d hot functions, want 8", hot)
	}
}

// The archetypes pass this same test. Here it runs once for each choice of filters that are groups.
func TestSparseSetsMatchTheModel(t *testing.T) {
	for _, groups := range [][]string{nil, {"units", "carriers"}, {"movers", "stored"}, {"statues", "stored"}, {"wide"}, {"wide and frozen"}} {
		t.Run(fmt.Sprint("groups ", groups), rapid.MakeCheck(func(t *rapid.T) {
			w := sparse.NewWorld()
			position := sparse.Of[st.Position](w)
			health := sparse.Of[st.Health](w)
			if rapid.Bool().Draw(t, "shared bits") {
				for i := range 30 { // types of its own, to use up the mask
					w.Despawn(w.Spawn(reflect.Zero(reflect.ArrayOf(i+1, reflect.TypeFor[int16]())).Interface()))
				}
			}
			st.Check(t, st.Subject[sparse.Entity, sparse.Query]{
				World:    w,
				Spawner:  sparse.NewSpawner3[st.Position, st.Health, st.Bag](w),
				Position: position,
				Health:   health,
				Odd:      sparse.Of[st.Odd](w),
				Bag:      sparse.Of[st.Bag](w),
				Frozen:   sparse.Of[st.Frozen](w),
				NewQuery: func(f st.Filter) sharedQuery {
					if slices.Contains(groups, f.Name) {
						return newGroup(w, f)
					}
					return newQuery(w, f)
				},
			})
		}))
	}
}

type sharedQuery = st.Query[sparse.Entity, sparse.Query]

func termsOf(f st.Filter) (terms []sparse.Term) {
	with := []sparse.Term{st.KindHealth: sparse.With[st.Health](), st.KindFrozen: sparse.With[st.Frozen]()}
	without := []sparse.Term{
		st.KindPosition: sparse.Without[st.Position](), st.KindOdd: sparse.Without[st.Odd](),
		st.KindBag: sparse.Without[st.Bag](), st.KindFrozen: sparse.Without[st.Frozen](),
	}
	for _, k := range f.With {
		terms = append(terms, with[k])
	}
	for _, k := range f.Without {
		terms = append(terms, without[k])
	}
	return terms
}

func newQuery(w *sparse.World, f st.Filter) sharedQuery {
	switch f.Columns {
	case st.OnlyPosition:
		q := sparse.NewQuery1[st.Position](w, termsOf(f)...)
		return sharedQuery{Query: q, Count: q.Count, Rows: st.Rows1(q.Rows())}
	case st.PositionHealth:
		q := sparse.NewQuery2[st.Position, st.Health](w, termsOf(f)...)
		return sharedQuery{Query: q, Count: q.Count, Rows: st.Rows2(q.Rows())}
	case st.OddBag:
		q := sparse.NewQuery2[st.Odd, st.Bag](w, termsOf(f)...)
		return sharedQuery{Query: q, Count: q.Count, Rows: st.Rows2(q.Rows())}
	default:
		q := sparse.NewQuery4[st.Position, st.Health, st.Odd, st.Bag](w, termsOf(f)...)
		return sharedQuery{Query: q, Count: q.Count, Rows: st.Rows4(q.Rows())}
	}
}

func newGroup(w *sparse.World, f st.Filter) sharedQuery {
	switch f.Columns {
	case st.OnlyPosition:
		q := sparse.NewGroup1[st.Position](w, termsOf(f)...)
		return sharedQuery{Query: q, Count: q.Count, Rows: st.Rows1(q.Rows())}
	case st.PositionHealth:
		q := sparse.NewGroup2[st.Position, st.Health](w, termsOf(f)...)
		return sharedQuery{Query: q, Count: q.Count, Rows: st.Rows2(q.Rows())}
	case st.OddBag:
		q := sparse.NewGroup2[st.Odd, st.Bag](w, termsOf(f)...)
		return sharedQuery{Query: q, Count: q.Count, Rows: st.Rows2(q.Rows())}
	default:
		q := sparse.NewGroup4[st.Position, st.Health, st.Odd, st.Bag](w, termsOf(f)...)
		return sharedQuery{Query: q, Count: q.Count, Rows: st.Rows4(q.Rows())}
	}
}
