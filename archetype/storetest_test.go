package archetype_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	st "github.com/colonnade-engine/colonnade/archetype/internal/storetest"
)

// The sparse sets pass this same test.
func TestWorldMatchesTheSharedModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := archetype.NewWorld()
		st.Check(t, st.Subject[archetype.Entity, archetype.Query]{
			World:    w,
			Spawner:  archetype.NewSpawner3[st.Position, st.Health, st.Bag](w),
			Position: archetype.Of[st.Position](w),
			Health:   archetype.Of[st.Health](w),
			Odd:      archetype.Of[st.Odd](w),
			Bag:      archetype.Of[st.Bag](w),
			Frozen:   archetype.Of[st.Frozen](w),
			NewQuery: func(f st.Filter) sharedQuery { return newSharedQuery(w, f) },
		})
	})
}

type sharedQuery = st.Query[archetype.Entity, archetype.Query]

func newSharedQuery(w *archetype.World, f st.Filter) sharedQuery {
	with := []archetype.Term{st.KindHealth: archetype.With[st.Health](), st.KindFrozen: archetype.With[st.Frozen]()}
	without := []archetype.Term{
		st.KindPosition: archetype.Without[st.Position](), st.KindOdd: archetype.Without[st.Odd](),
		st.KindBag: archetype.Without[st.Bag](), st.KindFrozen: archetype.Without[st.Frozen](),
	}
	var terms []archetype.Term
	for _, k := range f.With {
		terms = append(terms, with[k])
	}
	for _, k := range f.Without {
		terms = append(terms, without[k])
	}
	switch f.Columns {
	case st.OnlyPosition:
		q := archetype.NewQuery1[st.Position](w, terms...)
		return sharedQuery{Query: q, Count: q.Count, Rows: st.Rows1(q.Rows())}
	case st.PositionHealth:
		q := archetype.NewQuery2[st.Position, st.Health](w, terms...)
		return sharedQuery{Query: q, Count: q.Count, Rows: st.Rows2(q.Rows())}
	case st.OddBag:
		q := archetype.NewQuery2[st.Odd, st.Bag](w, terms...)
		return sharedQuery{Query: q, Count: q.Count, Rows: st.Rows2(q.Rows())}
	default:
		q := archetype.NewQuery4[st.Position, st.Health, st.Odd, st.Bag](w, terms...)
		return sharedQuery{Query: q, Count: q.Count, Rows: st.Rows4(q.Rows())}
	}
}
