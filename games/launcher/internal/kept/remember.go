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

// Remember is launcher.Remember, for a pointer to the resource. Merge is that of settings.Kept, and may be nil.
func Remember(app *engine.App, name string, resource any, merge func(value, stored any)) {
	all := engine.Resource[remembered](app.View())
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
