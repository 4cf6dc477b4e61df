package core

// placeNextWindow does nothing, since a page places its own canvas.
func (r *Run) placeNextWindow(Settings) {}
