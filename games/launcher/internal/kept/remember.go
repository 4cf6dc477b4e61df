package kept

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

var plainName = regexp.MustCompile(`^[a-z0-9_-]+$`)

// remembered is the presentation resource that lists what has been given to [Remember].
type remembered struct {
	list []rememberedResource `colonnade:"transient"`
}

// rememberedResource holds the arguments of one call of [Remember].
type rememberedResource struct {
	name     string
	resource any
	merge    func(value, stored any)
}

// Remember implements launcher.Remember. It registers a presentation resource to be loaded from name.toml at the start
// of a run, and written back later. resource is a pointer to a struct. merge may be nil; otherwise it is called before
// each write, to combine the new value with the one that the file holds.
func Remember(app *engine.App, name string, resource any, merge func(value, stored any)) {
	all := engine.Resource[remembered](app.View())
	// settingsName is the name of the file that holds the player's settings, in the same folder.
	taken := name == settingsName || slices.ContainsFunc(all.list, func(other rememberedResource) bool { return other.name == name })
	resourceType := reflect.TypeOf(resource).Elem()
	if taken || !plainName.MatchString(name) || resourceType.Kind() != reflect.Struct {
		panic(fmt.Sprintf("launcher: Remember %v as %q: the name is taken or not plain, or the type is no struct; "+
			"give a struct a name of its own, in small letters and digits", resourceType, name))
	}
	all.list = append(all.list, rememberedResource{name: name, resource: resource, merge: merge})
}

// zero returns a pointer to a new zero value of the resource's type.
func (r rememberedResource) zero() any {
	return reflect.New(reflect.TypeOf(r.resource).Elem()).Interface()
}

// set gives the resource the value that a pointer leads to.
func (r rememberedResource) set(value any) {
	reflect.ValueOf(r.resource).Elem().Set(reflect.ValueOf(value).Elem())
}
