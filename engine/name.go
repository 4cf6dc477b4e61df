package engine

// Name is the component that tells people which entity this is, as in the inspector,
// and by which a camera can follow it. It need not be unique.
type Name string
