// Package tilemap makes the maps of Tiled and LDtk part of the simulation.
//
//	tilemap.Install(app)
//	tilemap.Define(app, "coin", Coin{Value: 1})
//	app.Sim().Spawn(engine.Position{}, tilemap.Map{File: "levels/cave.tmx"})
//
// Package render draws such an entity, and package physics collides with its solid cells. Its objects become entities;
// see [Define]. Systems read and edit its cells through [Of] and [ReadOf].
//
// A map has three parts:
//
//   - What its file says. That never changes, and the simulated state holds only its digest; see package data.
//   - Its edited cells and hidden layers. Those are state, which snapshots share for as long as it is unchanged.
//   - Its [Outline] and its grid of costs. They follow from the other two, are worked out when first asked for, and
//     are mended around each cell that an edit or a restore changes.
//
// A mistake in a file, or in a name that the game passes, goes once to the asset library's OnError, and the game goes on.
package tilemap
