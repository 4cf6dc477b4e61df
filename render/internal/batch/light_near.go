package batch

// AppendShaded appends, for each light with shadows and each lit view that it reaches, the bounds of the occluders
// that can matter. It is a finer [Lights.ShadedFrom], for a source of many occluders that can find them by place.
func (l *Lights) AppendShaded(shaded []Bounds, views []View) []Bounds {
	for i := range views {
		view := &views[i]
		if !view.Lighting.On {
			continue
		}
		for j := range l.All {
			if light := &l.All[j]; light.Shadows && light.bounds().Overlaps(view.bounds()) {
				shaded = append(shaded, light.shadedFrom(view))
			}
		}
	}
	return shaded
}
