package archetype

// LastCopies returns the entities of the latest clone or prefab, parents first.
func LastCopies(w *World) []Entity { return w.scratch.cloner.copies }
