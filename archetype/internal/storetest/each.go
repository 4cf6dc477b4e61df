package storetest

// Each1 turns a function on one entity into a fill function for a store's SpawnMany, which hands over the new entities
// (of type E) and their components in batches. first is the number of a batch's first entity among all that are spawned.
func Each1[E, A any](fill func(int, E, *A)) func(int, []E, []A) {
	return func(first int, entities []E, a []A) {
		for i, e := range entities {
			fill(first+i, e, &a[i])
		}
	}
}

// Each2 is Each1 for two components.
func Each2[E, A, B any](fill func(int, E, *A, *B)) func(int, []E, []A, []B) {
	return func(first int, entities []E, a []A, b []B) {
		for i, e := range entities {
			fill(first+i, e, &a[i], &b[i])
		}
	}
}
