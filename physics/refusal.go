package physics

import (
	"errors"
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// refusal is the error for an entity's bad value.
type refusal struct {
	operation string
	entity    archetype.Entity
	name      engine.Name // may be empty
	component string      // may be empty
	cause     error
}

func refusalOf(e archetype.Entity, component string, cause error) error {
	return &refusal{operation: "sync", entity: e, component: component, cause: cause}
}

func (r *refusal) Error() string {
	subject := r.entity.String()
	if r.name != "" {
		subject += fmt.Sprintf(" %q", r.name)
	}
	if r.component != "" {
		subject += " " + r.component
	}
	return fmt.Sprintf("physics: %s %s: %v", r.operation, subject, r.cause)
}

// named gives a refusal its entity's name.
func named(err error, names archetype.ReadHandle[engine.Name]) error {
	if r, ok := errors.AsType[*refusal](err); ok {
		r.name, _ = names.Value(r.entity)
	}
	return err
}
