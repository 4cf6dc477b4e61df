// Package physics simulates rigid bodies with box2d, through components and events.
//
// After [Install], an entity with a [Body] and an [engine.Position] is a rigid
// body, shaped by its [Collider] and [ExtraColliders]. Games edit the components,
// and box2d follows. [Forces] pushes bodies, and [Space] answers questions about
// them. Lengths are in metres unless [Settings] says otherwise, angles in radians,
// masses in kilograms and times in seconds.
//
// Once a tick, at the start of PreUpdate, the package
//
//  1. finds what differs from the last step, and checks it;
//  2. destroys, then creates and edits bodies, in entity order, and then joints;
//  3. applies the waiting forces, and steps box2d;
//  4. writes back the poses and velocities that changed;
//  5. sends [CollisionBegin] and [CollisionEnd].
//
// # Crowds
//
// An entity with a [CrowdBody] is a circle that has no box2d body. After each step, such circles are pushed out of each
// other and out of colliders, and [CrowdContact] is sent.
//
// # Tile maps
//
// The solid parts of a tilemap.Map are walls to bodies, crowds and queries. The map's entity needs no Body.
//
// # Joints
//
// A joint is an entity of its own with one joint component, such as [RevoluteJoint],
// whose A and B name two bodies. Anchors are in each body's own frame. The two bodies
// pass through each other unless Collide is set. Any field may be edited at any time.
// A joint does nothing while it or either body is disabled, and is despawned with either body.
//
// # Invariants
//
//   - box2d never sees a bad value. A bad value fails the tick before any body changes.
//   - box2d works in float64, and components hold float32. A number that the game has
//     not changed is never copied back into box2d, so it keeps its precision.
//   - No game code runs inside box2d, so a system may change anything in
//     answer to a collision.
//   - Every CollisionBegin is matched by one CollisionEnd with an equal [Contact].
//   - Snapshots and hashes cover everything that a later step depends on.
//   - Work is skipped only where it would change nothing, so no result depends on what is
//     at rest, or on when snapshots are taken.
//   - The components alone are enough to build every body and joint, as when a level is loaded.
package physics
