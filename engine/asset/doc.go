// Package asset loads a game's images, fonts, sounds and shaders.
//
// # Handles
//
// An [Image], [Font], [Sound] or [Shader] is a handle: 16 comparable bytes without
// pointers, made from a path alone. The manual calls a [Handle] an asset reference.
//
//	var ship = asset.ImageAt("art/ship.png")
//
// The same path gives the same bits in every process, so a handle can be in simulated
// components, saves, replays and network messages. A handle does not say whether its asset has loaded.
// The zero handle names nothing.
//
// # The library
//
// The [Library] turns handles into loaded assets. It belongs to the presentation, which is the app's world for
// what is shown and not simulated. [Install] adds a library to an app, and a system of the Sample or Draw phase
// gets it with [LibraryOf]. Use the library only from the goroutine that runs the app.
//
//	asset.Install(app).Mount(os.DirFS("assets"))
//	picture := library.Image(ship).Value()
//
// A look-up, such as [Library.Image], loads the file at once unless the asset is already loaded or loading. A
// look-up cannot fail: a missing or broken file is reported once, with its path, and a placeholder is used
// instead. [Library.Load] and [Library.Preload] load assets ahead of use. Each call takes a hold, a counted
// reference that keeps the asset loaded until [Library.Release] drops it.
//
// A sound of over ten seconds is streamed: loading keeps its file, and a mixer decodes that as it plays. See [Track].
//
// The simulation cannot use the library. It reads files from the same mounts through package data.
//
// # Keeping up with changes
//
// A look-up is one map access, and allocates nothing. The [Asset] that it returns is the same
// for the life of the library, so it can be cached. Code that derives something from an
// asset, such as a texture, should store the asset's Version, and rebuild the texture when the Version differs.
// [Library.Version] changes whenever the Version of any asset does, so a frame in which nothing happened costs
// one comparison:
//
//	if v := library.Version(); v != seen {
//		seen = v
//		for _, t := range textures {
//			if t.version != t.asset.Version() {
//				// The asset has loaded, been reloaded or been released; check its State.
//			}
//		}
//	}
//
// Values are never changed in place, and users must not change them. Assets change only in
// calls to the library, and at the start of the Draw phase, when the library applies the results of background
// loading.
package asset
