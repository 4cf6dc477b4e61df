//go:build !js && !noinspector

package inspector

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
)

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// The recorded API lists every exported constant, so a new one fails this test until it has a name.
func TestEveryEnumerationHasItsNames(t *testing.T) {
	api := read(t, "../../../../docs/api.txt")
	constants := regexp.MustCompile(`(?m)^(\S+): const (\w+) ([A-Z]\w*) = (\d+)$`).FindAllStringSubmatch(api, -1)
	offers := map[string][]string{} // by the first constant
	for _, m := range regexp.MustCompile(`offerFrom\(e, (\S+), "(.*)"\)`).FindAllStringSubmatch(read(t, "menus.go"), -1) {
		offers[m[1]] = strings.Split(m[2], ", ")
	}
	names := map[string]string{} // by the type and the value
	for _, c := range constants {
		first, _ := strconv.Atoi(c[4])
		for n, name := range offers[path.Base(c[1])+"."+c[2]] {
			names[fmt.Sprint(c[1], c[3], first+n)] = strings.ReplaceAll(name, " ", "")
		}
	}

	exempt := map[string]bool{"engine/path.Cost": true, "engine/tilemap/mapfile.Cell": true, "storage/deep.Kind": true} // a quantity, bits, and no game's concern
	for _, c := range constants {
		pkg, constant, typ, value := c[1], c[2], c[3], c[4]
		if exempt[pkg+"."+typ] || strings.Contains(api, fmt.Sprintf("%s: method (%s) String() string", pkg, typ)) {
			continue
		}
		if name := names[pkg+typ+value]; name == "" || !strings.Contains(strings.ToLower(constant), name) {
			t.Errorf("%s.%s is named %q", pkg, constant, name)
		}
	}
	if len(constants) == 0 {
		t.Error("no constants were found")
	}
}

// editing is an inspected app with one entity.
type editing struct {
	t         *testing.T
	app       *engine.App
	inspector *inspect.Inspector
	entity    archetype.Entity
}

func startEditing(t *testing.T, settings physics.Settings, components ...any) editing {
	app := engine.New(engine.Options{})
	physics.Install(app, settings)
	entity := app.Sim().Spawn(components...)
	offered := offerMenus(app)
	validate := func(value any) error { return offered.check(reflect.ValueOf(value).Elem()) }
	inspector, err := inspect.Open(app, inspect.Options{Validate: validate})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(inspector.Close)
	return editing{t, app, inspector, entity}
}

// post runs frames in which no time passes, until the inspector has replied.
func (e editing) post(route string, request map[string]any) string {
	request["entity"] = e.entity.String()
	body, _ := json.Marshal(request)
	replies := make(chan string, 1)
	go func() {
		client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}} // without the environment's proxy
		response, err := client.Post(strings.Replace(e.inspector.URL(), "/?", "/api/"+route+"?", 1), "", strings.NewReader(string(body)))
		if err != nil {
			replies <- err.Error()
			return
		}
		defer func() { _ = response.Body.Close() }()
		reply, _ := io.ReadAll(response.Body)
		replies <- string(reply)
	}()
	for ; len(replies) == 0; time.Sleep(100 * time.Microsecond) {
		if err := e.inspector.Frame(0); err != nil {
			e.t.Fatal(err)
		}
	}
	return <-replies
}

// check makes an edit such as "set Shape.Radius 2" of the entity's T. want is the T that results, or part of the refusal.
func check[T any](e editing, edit string, want any) {
	e.t.Helper()
	words := strings.Split(edit, " ")
	request := map[string]any{"op": "field", "action": words[0], "path": strings.FieldsFunc(words[1], func(r rune) bool { return r == '.' }), "text": words[2]}
	for _, c := range archetype.DynamicOf(e.app.Sim()).Components() {
		if c.Type == reflect.TypeFor[T]() {
			request["component"] = c.ID
		}
	}
	reply := e.post("edit", request)
	got, _ := archetype.ReadOf[T](e.app.Sim()).Value(e.entity)
	if refusal, ok := want.(string); ok && strings.Contains(reply, refusal) || reflect.DeepEqual(got, want) {
		return
	}
	e.t.Errorf("%s gave %s and %v, want %v", edit, reply, got, want)
}

func TestPhysicsAcceptsEveryOfferedShape(t *testing.T) {
	const metre = 1000
	e := startEditing(t, physics.Settings{UnitsPerMetre: metre}, engine.Position{}, physics.Body{Type: physics.Static}, physics.Collider{Shape: physics.Box(99, 99)})
	left := engine.Vec2{X: -metre}
	right := engine.Vec2{X: metre}
	top := engine.Vec2{Y: metre}
	middle := engine.Vec2{X: -metre / 2, Y: metre / 2}
	for _, c := range []struct {
		edit string
		want any
	}{
		{"choose Shape circle", physics.Circle(metre)},
		{"set Shape.Radius -1", "above 0"},
		{"choose Shape box", physics.Box(metre, metre)},
		{"set Shape.Size.Y 70", physics.Box(metre, 70)},
		{"choose Shape polygon", physics.Polygon(left, right, top)},
		{"delete Shape.Corners 0", "from 3 to 8"},
		{"insert Shape.Corners ", physics.Polygon(left, right, top, middle)},
		{"set Shape.Corners.3.X 0", "not convex"},
		{"choose Shape edge", physics.Edge(left, right)},
		{"set Shape.To.X 0", physics.Edge(left, engine.Vec2{})},
		{"choose Shape chain", physics.Chain(left, right)},
		{"insert Shape.Path ", physics.Chain(left, right, engine.Vec2{X: 3 * metre})},
		{"choose Shape loop", physics.Loop(left, right, top)},
		{"delete Shape.Path 0", "at least 3"},
		{"insert Shape.Path ", physics.Loop(left, right, top, middle)},
	} {
		if shape, ok := c.want.(physics.Shape); ok {
			c.want = physics.Collider{Shape: shape}
		}
		check[physics.Collider](e, c.edit, c.want)
	}
}

func TestDrawnShapesAreEditedByTheirArguments(t *testing.T) {
	e := startEditing(t, physics.Settings{}, render.Arc(3, 0.7, 1, 2).Rounded(0.1))
	if reply := e.post("entity", map[string]any{}); !strings.Contains(reply, `"name":"Thickness","type":"float32","kind":"float","text":"0.7"`) {
		t.Errorf("the arc is %s", reply)
	}
	check[render.Shape](e, "set Sweep -1", render.Arc(3, 0.7, 1, -1).Rounded(0.1))
	check[render.Shape](e, "choose . circle", render.Circle(1))
	check[render.Shape](e, "set Radius -2", "negative")
	check[render.Shape](e, "choose . box", render.Box(1, 1))
	check[render.Shape](e, "set Height 5", render.Box(1, 5))
	check[render.Shape](e, "choose . ring", render.Ring(1, 0.25))
	check[render.Shape](e, "set Radius 7", render.Ring(7, 0.25))
	check[render.Shape](e, "choose . sector", render.Sector(1, 0, 1.5707964))
	check[render.Shape](e, "set Sweep 3", render.Sector(1, 0, 3))
	check[render.Shape](e, "choose . triangle", render.Triangle(engine.Vec2{X: -1}, engine.Vec2{X: 1}, engine.Vec2{Y: 1}))
	check[render.Shape](e, "set C.X 4", render.Triangle(engine.Vec2{X: -1}, engine.Vec2{X: 1}, engine.Vec2{X: 4, Y: 1}))
}

func TestWhatDrawingWouldFailOnIsRefused(t *testing.T) {
	e := startEditing(t, physics.Settings{}, render.BlendAdd, render.Occluder{})
	check[render.Blend](e, "set . 3", render.BlendScreen)
	check[render.Blend](e, "step . 1", "there is no Blend 4")

	check[render.Occluder](e, "choose Shape circle", render.Occluder{Shape: render.Circle(1)})
	check[render.Occluder](e, "choose . polygon", render.Occluder{Points: []engine.Vec2{{X: -1}, {X: 1}, {Y: 1}}})
	check[render.Occluder](e, "delete Points 0", "at least 3")
	check[render.Occluder](e, "choose . chain", render.Occluder{Points: []engine.Vec2{{X: -1}, {X: 1}}, Chain: true})
	check[render.Occluder](e, "insert Points ", render.Occluder{Points: []engine.Vec2{{X: -1}, {X: 1}, {}}, Chain: true})
}

func TestEveryKeyIsOnItsMenu(t *testing.T) {
	e := startEditing(t, physics.Settings{}, input.KeyA)
	var reply struct {
		Parts []struct{ Value struct{ Menu []string } }
	}
	var want []string
	for n := range 256 {
		if key := input.Key(n); key.Valid() {
			want = append(want, key.String())
		}
	}
	for range 256 { // on a busy machine, each request may find only one more name
		if err := json.Unmarshal([]byte(e.post("entity", map[string]any{})), &reply); err != nil {
			t.Fatal(err)
		}
		if slices.Equal(reply.Parts[0].Value.Menu, want) {
			return
		}
	}
	t.Errorf("the menu is %q", reply.Parts[0].Value.Menu)
}
