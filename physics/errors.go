package physics

import (
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// entityError is an error that names the entity at fault: one with a bad value, or one at which the solver has
// diverged, so that its numbers grow without bound.
type entityError struct {
	operation string // what failed, such as "step"
	entity    archetype.Entity
	name      engine.Name // may be empty
	component string      // may be empty
	cause     error
}

// invalidValue returns the error for a bad value in one of e's components. Its operation, "sync", is the copying of
// components into box2d.
func invalidValue(e archetype.Entity, component string, cause error) error {
	return &entityError{operation: "sync", entity: e, component: component, cause: cause}
}

func (e *entityError) Error() string {
	subject := e.entity.String()
	if e.name != "" {
		subject += fmt.Sprintf(" %q", e.name)
	}
	if e.component != "" {
		subject += " " + e.component
	}
	return fmt.Sprintf("physics: %s %s: %v", e.operation, subject, e.cause)
}

// withName adds the entity's engine.Name to err, if err is an entityError.
func withName(err error, names archetype.ReadHandle[engine.Name]) error {
	if e, ok := errors.AsType[*entityError](err); ok {
		e.name, _ = names.Value(e.entity)
	}
	return err
}
