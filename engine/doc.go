// Package engine runs a game: systems in fixed ticks, over a world whose whole
// state can be hashed, snapshotted and restored.
//
// # Two worlds
//
// An [App] has a simulation and a presentation. All simulated state lives in the
// simulation: components, resources, each system's [Local] state and random
// numbers, and unread events. None may live in a closure or a global, or a restore
// would miss it; [Options.SyncTest] finds such state. The presentation holds
// cameras, menus and effects. It is never hashed or rewound, and can only read the
// simulation. The simulation's only input is an [Input] for each seat, or player.
//
// # Systems
//
// A system is a set-up function that takes the accessors it needs, such as queries,
// and returns its work. It can take no more once it runs.
//
//	func Fall(s *engine.System) func() {
//		bodies := archetype.NewQuery1[engine.Velocity](s)
//		return func() {
//			for v := range bodies.All() {
//				v.Y -= 9.8 * s.Delta()
//			}
//		}
//	}
//
// Give a system parameters through a resource or a method value. A function that
// returns the set-up function may be inlined, and Go then stops inlining the loops
// inside it, which makes them several times slower.
//
// A system's spawns, despawns, adds and removes are queued until a flush. One comes at the
// end of each phase, and before a system that has the option [Flush] or runs [After] another.
//
// Systems whose accessors do not conflict may run at once, with the same result. An
// [Option] orders a system, or says when it runs; [App.SetChecked] verifies that it uses only its own accessors.
//
// # Transforms
//
// [Position], [Rotation] and [Scale] place an entity, relative to its parent if it has
// a [ChildOf]. [Transforms] reads where that is in the world.
//
// # Time
//
// A tick runs [Sample], then [PreUpdate], [Update] and [PostUpdate]. A frame runs
// as many ticks as are due, then [Draw].
package engine
