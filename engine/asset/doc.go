// Package asset loads a game's images, fonts, sounds and shaders.
//
// # Handles
//
// An [Image], [Font], [Sound] or [Shader] is a handle: 16 comparable bytes without
// pointers, made from a path alone.
//
//	var ship = asset.ImageAt("art/ship.png")
//
// The same path gives the same bits in every process, so a handle can be in simulated
// components, saves, replays and network messages. It says nothing of what has loaded.
// The zero handle names nothing.
//
// # The library
//
// The [Library] resolves handles. It belongs to the presentation: [Install] adds it to an
// app, and a Sample or Draw system takes it with [LibraryOf]. Use it only from the
// goroutine that runs the app.
//
//	asset.Install(app).Mount(os.DirFS("assets"))
//	picture := library.Image(ship).Value()
//
// A look-up loads the file at once if nothing has yet, and cannot fail: a missing or
// broken file is reported once, with its path, and a placeholder stands in. [Library.Load]
// and [Library.Preload] load ahead of use, and hold assets until [Library.Release].
//
// # Keeping up with changes
//
// A look-up is one map access, and allocates nothing. The [Asset] that it returns is the same
// for the life of the library, so it can be cached. Code that derives something from an
// asset, such as a texture, keeps its Version and compares. [Library.Version] changes
// whenever any asset's does, so a frame in which nothing happened costs one comparison:
//
//	if v := library.Version(); v != seen {
//		seen = v
//		for _, t := range textures {
//			if t.version != t.asset.Version() {
//				// It arrived, was reloaded or was released; State says which.
//			}
//		}
//	}
//
// Values are never changed in place, and users must not change them. Assets change only in
// calls to the library, and first thing in Draw, when background work is taken in.
package asset
