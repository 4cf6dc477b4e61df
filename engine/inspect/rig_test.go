//go:build !js && !noinspector

package inspect_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

// rig is an inspected app whose goroutine is the test's, so it ticks only when the test says.
type rig struct {
	t testing.TB
	*inspect.Inspector
	app    *engine.App
	world  *engine.World
	client http.Client
}

type args = map[string]any

func newRig(t testing.TB, app *engine.App, options inspect.Options) *rig {
	r := &rig{t: t, Inspector: must(inspect.Open(app, options)), app: app, world: app.Sim()}
	r.client.Transport = new(http.Transport) // without the environment's proxy
	t.Cleanup(func() {
		r.Close()
		r.client.CloseIdleConnections()
		if err := r.world.Validate(); err != nil {
			t.Error(err)
		}
	})
	return r
}

// at returns the URL of a path, which may have a query, with the token.
func (r *rig) at(path string) string {
	u := must(url.Parse(r.URL()))
	return "http://" + u.Host + "/" + u.Query().Get("token") + path
}

func (r *rig) ticks(n int) {
	r.t.Helper()
	for range n {
		if err := r.Frame(r.app.Period()); err != nil {
			r.t.Fatal(err)
		}
	}
}

// until runs frames in which no time passes.
func (r *rig) until(done func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(100 * time.Microsecond) {
		if err := r.Frame(0); err != nil || time.Now().After(deadline) {
			r.t.Fatal("the wait ended with", err)
		}
	}
}

func (r *rig) send(request *http.Request) (status int, body []byte) {
	r.t.Helper()
	done := make(chan error, 1)
	go func() {
		response, err := r.client.Do(request)
		if err == nil {
			status = response.StatusCode
			body, err = io.ReadAll(response.Body)
			err = errors.Join(err, response.Body.Close())
		}
		done <- err
	}()
	r.until(func() bool { return len(done) > 0 })
	if err := <-done; err != nil {
		r.t.Fatal(err)
	}
	return status, body
}

func (r *rig) request(method, path string, body []byte) ([]byte, error) {
	r.t.Helper()
	status, reply := r.send(must(http.NewRequest(method, r.at(path), bytes.NewReader(body))))
	if status != http.StatusOK {
		return nil, fmt.Errorf("%d %s", status, bytes.TrimSpace(reply))
	}
	return reply, nil
}

func ask[T any](r *rig, name string, request args) (reply T) {
	r.t.Helper()
	data, err := r.request("POST", "/api/"+name, must(json.Marshal(request)))
	if err == nil {
		err = json.Unmarshal(data, &reply)
	}
	if err != nil {
		r.t.Fatal(name, request, err)
	}
	return reply
}

// refused checks that a request fails with a message, and changes nothing.
func (r *rig) refused(name string, request args, message string) {
	r.t.Helper()
	before := r.hash()
	if _, err := r.request("POST", "/api/"+name, must(json.Marshal(request))); err == nil || !strings.Contains(err.Error(), message) {
		r.t.Errorf("%v gave %v, want %q", request, err, message)
	}
	if r.hash() != before {
		r.t.Errorf("%v was refused, but changed the game", request)
	}
}

func (r *rig) hash() engine.Hash { return must(r.app.Hash()) }

// edit returns what it has spawned, if anything.
func (r *rig) edit(op string, e archetype.Entity, request args) archetype.Entity {
	r.t.Helper()
	if request == nil {
		request = args{}
	}
	request["op"], request["entity"] = op, e.String()
	reply := ask[struct{ Spawned []string }](r, "edit", request)
	for e := range archetype.DynamicOf(r.world).Entities() {
		if slices.Contains(reply.Spawned, e.String()) {
			return e
		}
	}
	return archetype.Entity{}
}

func (r *rig) undo() archetype.Entity { r.t.Helper(); return r.edit("undo", archetype.Entity{}, nil) }
func (r *rig) redo() archetype.Entity { r.t.Helper(); return r.edit("redo", archetype.Entity{}, nil) }

func (r *rig) id(name string) archetype.ComponentID {
	components := archetype.DynamicOf(r.world).Components()
	return components[slices.IndexFunc(components, func(c archetype.ComponentInfo) bool { return c.Type.Name() == name })].ID
}

// field is the request to set a path, such as Position.X.
func (r *rig) field(e archetype.Entity, path, text string) args {
	steps := strings.Split(path, ".")
	return args{"op": "field", "entity": e.String(), "component": r.id(steps[0]), "path": steps[1:], "text": text}
}

func (r *rig) set(e archetype.Entity, path, text string) {
	r.t.Helper()
	r.edit("field", e, r.field(e, path, text))
}

type status struct {
	First, Position, Last                   int
	Paused, Over                            bool
	Failure, Refusal, NoHistory, Undo, Redo string
	Remedy                                  string
	Searching                               bool
	Later, Dropped, Forgotten               []string
}

func (r *rig) status() status { r.t.Helper(); return ask[status](r, "status", nil) }

func (r *rig) time(action string) status {
	r.t.Helper()
	return ask[status](r, "time", args{"action": action})
}

func (r *rig) seek(position int) status {
	r.t.Helper()
	return ask[status](r, "time", args{"action": "seek", "position": position})
}

// attend counts as an open page until leave is called.
func (r *rig) attend() (leave func()) {
	response := must(r.client.Get(r.at("/api/presence")))
	return func() { _ = response.Body.Close() }
}

func valueOf[T any](r *rig, e archetype.Entity) T {
	r.t.Helper()
	v, ok := archetype.ReadOf[T](r.world).Value(e)
	if !ok {
		r.t.Fatalf("%v has no %T", e, v)
	}
	return v
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
