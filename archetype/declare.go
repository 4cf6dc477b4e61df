package archetype

import "reflect"

// Declare is for add-ons that are handed components as values; games do not need it. It lets saves hold the types of
// these components, and of those in any [*Prefab] among them, as making a handle for each would.
func Declare(in Scope, components ...any) {
	for _, component := range components {
		switch component := component.(type) {
		case nil:
			misuse("Declare", "nil", "it has no type", "pass a component")
		case *Prefab:
			for _, c := range component.components {
				in.scope().component(c.typ)
			}
		default:
			in.scope().component(reflect.TypeOf(component))
		}
	}
}
