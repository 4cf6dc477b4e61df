package render

import "github.com/colonnade-engine/colonnade/engine/asset"

// imageFinder gives one goroutine the atlas slots of images. The system's goroutine uses the asset cache's own recent
// images, and loads what is missing. A helper has recent images of its own, and only reads the asset cache.
type imageFinder struct {
	assets  *assetCache
	recent  *recentImages
	version uint64 // the library's version when recent was last emptied
}

// refresh empties a helper's recent images if the asset cache may have given up their slots.
func (f *imageFinder) refresh() {
	if f.version != f.assets.libraryVersion {
		f.version = f.assets.libraryVersion
		clear(f.recent[:])
	}
}

// slot returns the slot that shows an image, and leaves the image in f.recent. It reports false if a helper asks for
// an image that has no slot yet.
func (f *imageFinder) slot(handle *asset.Image) (slot uint16, found bool) {
	recent := f.recent.at(handle)
	switch {
	case recent.handle == *handle:
	case f.recent == &f.assets.recent:
		f.assets.slot(handle)
	case handle.IsZero():
		*recent = recentImage{slot: blankSlot}
	default:
		cached := f.assets.images[*handle]
		if cached == nil {
			return 0, false
		}
		*recent = recentImage{handle: *handle, slot: cached.slot}
	}
	return recent.slot, true
}
