package engine

// Name is a component that gives an entity a human-readable label, such as "player". The inspector, a debugging tool,
// shows the name, and a camera can use it to find the entity to follow. Names need not be unique.
type Name string
