package storage

import (
	"reflect"
	"testing"
)

func TestWarmTakesAnyEntitiesInGroupsOnceAWorldIsLarge(t *testing.T) {
	var store Store
	column := store.NewColumn(reflect.TypeFor[[8192]byte]())
	with, without := store.NewChunk(), store.NewChunk()
	column.Resize(with, 0, ChunkRows)
	entities := []Entity{{}, Numbered(1 << 20), store.take(with), store.take(without)}
	if n := column.Warm(entities); n != len(entities) {
		t.Errorf("in a small world, it prepared %d of %d entities", n, len(entities))
	}

	for i := range Place(2 * warmGroup) {
		entities = append(entities, store.take(with+1+i), store.take(without+1+i), Numbered(1<<21))
	}
	store.Release(entities[4])
	for first := range len(entities) + 1 {
		if n := column.Warm(entities[first:]); n != min(warmGroup, len(entities)-first) {
			t.Fatalf("it prepared %d of %d entities", n, len(entities)-first)
		}
	}
}
