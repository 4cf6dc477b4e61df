package batch

// Lighting says how a view is lit.
type Lighting struct {
	On  bool
	Top int32 // the highest layer that is lit
}

// Lights holds a frame's lights and occluders.
type Lights struct{}

func (*Lights) reset() {}
