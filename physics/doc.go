// Package physics puts box2d behind components and events.
//
// After [Install], an entity with a [Body] and an [engine.Position] is a rigid
// body, shaped by its [Collider] and [ExtraColliders]. Lengths are in metres,
// angles in radians and times in seconds.
//
// The components are the whole interface: games edit them, and box2d follows.
// Once a tick, at the start of PreUpdate, the package
//
//  1. finds what differs from the last step, and checks it;
//  2. destroys, then creates and edits bodies, in entity order;
//  3. steps box2d;
//  4. writes back the poses and velocities that changed;
//  5. sends [CollisionBegin] and [CollisionEnd].
//
// Invariants:
//   - box2d sees no bad value. One fails the tick before any body changes.
//   - box2d works in float64, and a value that the game left alone is never
//     rounded back into it.
//   - No game code runs inside box2d, so a system may change anything in
//     answer to a collision.
//   - Every CollisionBegin is matched by one CollisionEnd with an equal [Contact].
//   - Snapshots and hashes cover everything that a later step depends on.
package physics
