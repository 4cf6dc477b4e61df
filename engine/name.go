package engine

// Name is the component that tells people which entity this is, as in the inspector.
// It need not be unique, and the engine makes no use of it.
type Name string
