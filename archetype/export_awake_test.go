package archetype

// Sweep makes w's empty tables dormant, whether or not a sweep is due.
func Sweep(w *World) { w.sweep() }

// AwakeTables returns how many tables are awake, and how many sweeps have made a table dormant.
func AwakeTables(w *World) (tables, sweeps int) { return w.awake.count, w.awake.sweeps }
