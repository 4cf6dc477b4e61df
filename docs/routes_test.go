package docs_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/token"
	"image/color"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

// A request is a method, a path and perhaps a body. $ship, $crate and $flag stand for entities, $Position, $Velocity and
// $Flag for components' ids, and $level for the latest level that was downloaded.
var requests = []string{
	`GET /`,
	`GET /icon.svg`,
	`GET /api/presence`,
	`GET /api/level`,
	`GET /debug/pprof/`,
	`GET /debug/pprof/heap`,
	`GET /debug/pprof/profile?seconds=0.01`,
	`GET /debug/pprof/trace?seconds=0.01`,
	`GET /debug/pprof/flame?seconds=0.01`,
	`POST /api/time {"action":"pause"}`,
	`POST /api/time {"action":"step"}`,
	`POST /api/time {"action":"seek","position":2}`,
	`POST /api/time {"action":"speed","speed":2}`,
	`POST /api/catalogue {}`,
	`POST /api/entities {"expanded":[$ship],"offset":0,"limit":10}`,
	`POST /api/entities {"text":"ship","with":[$Position],"without":[],"columns":[$Position],"limit":10}`,
	`POST /api/entity {"entity":$ship,"open":{}}`,
	`POST /api/entity {"entity":$crate}`,
	`POST /api/entity {"entity":$flag}`,
	`POST /api/entities {"with":[$Flag],"only":true,"limit":10}`,
	`POST /api/assets {}`,
	`POST /api/resources {"open":{}}`,
	`POST /api/scene {"view":{"min":{"x":-9,"y":-9},"max":{"x":9,"y":9}},"selected":$ship,"by":$Position}`,
	`POST /api/picture {"view":{"min":{"x":-9,"y":-9},"max":{"x":9,"y":9}},"by":$Position}`,
	`POST /api/selection {"entities":[$ship,$crate],"by":$Position}`,
	`POST /api/within {"box":{"min":{"x":-9,"y":-9},"max":{"x":9,"y":9}},"by":$Position}`,
	`POST /api/memory {}`,
	`POST /api/schedule {}`,
	`POST /api/systems {}`,
	`POST /api/events {}`,
	`POST /api/edit {"op":"field","entity":$ship,"component":$Position,"path":["X"],"action":"set","text":"2"}`,
	`POST /api/edit {"op":"field","resource":"resource $Score","path":["Points"],"text":"2"}`,
	`POST /api/edit {"op":"field","entity":$ship,"component":$Position,"path":["X"],"action":"step","text":"1"}`,
	`POST /api/edit {"op":"field","entity":$flag,"component":$Flag,"path":["Team"],"action":"choose","text":"blue"}`,
	`POST /api/edit {"op":"field","entity":$flag,"component":$Flag,"path":["Tint"],"text":"#ff8800"}`,
	`POST /api/edit {"op":"field","entity":$flag,"component":$Flag,"path":["Image"],"text":"flag.png"}`,
	`POST /api/edit {"op":"move","entity":$ship,"at":{"x":1,"y":1},"gesture":"drag"}`,
	`POST /api/edit {"op":"shift","entities":[$ship],"offset":{"x":1,"y":0},"step":1,"axis":"x"}`,
	`POST /api/edit {"op":"turn","entities":[$ship],"angle":1}`,
	`POST /api/edit {"op":"scale","entities":[$crate],"factor":{"x":2,"y":2},"gesture":"pull"}`,
	`POST /api/edit {"op":"cancel","gesture":"pull"}`,
	`POST /api/edit {"op":"add","entity":$crate,"component":$Velocity}`,
	`POST /api/edit {"op":"enable","entity":$crate,"component":$Velocity,"on":false}`,
	`POST /api/edit {"op":"remove","entity":$crate,"component":$Velocity}`,
	`POST /api/edit {"op":"switch","system":0,"on":false}`,
	`POST /api/edit {"op":"spawn","text":"barrel"}`,
	`POST /api/edit {"op":"clone","entity":$crate}`,
	`POST /api/edit {"op":"despawn","entity":$crate}`,
	`POST /api/edit {"op":"undo"}`,
	`POST /api/status {}`,
	`POST /api/edit {"op":"redo"}`,
	`POST /api/time {"action":"back"}`,
	`POST /api/status {}`,
	`POST /api/edit {"op":"spawn"}`,
	`POST /api/status {}`,
	`POST /api/recover {"action":"redo","remedy":""}`,
	`POST /api/recover {"action":"discard"}`,
	`POST /api/recover {"action":"dismiss"}`,
	`POST /api/level $level`,
	`POST /api/level?replace $level`,
	`POST /api/time {"action":"play"}`,
	`POST /api/time {"action":"quit"}`,
}

type (
	Score struct{ Points int }
	Tock  struct{}
	Team  uint8
	Flag  struct {
		Team  Team
		Tint  color.NRGBA
		Image asset.Image
	}
)

// client talks to the inspector of a small game.
type client struct {
	t         *testing.T
	inspector *inspect.Inspector
	names     *strings.Replacer
	level     string
	facts     []string
}

// routeFacts lists the inspector's routes, the requests that each accepts, and the fields that it reads and gives.
func routeFacts(t *testing.T) []string {
	t.Helper()
	patterns := routePatterns(t)
	mux := http.NewServeMux()
	for _, pattern := range patterns {
		mux.Handle(pattern, http.NotFoundHandler())
	}
	c := newClient(t)
	var tried []string
	for _, request := range requests {
		method, rest, _ := strings.Cut(request, " ")
		path, body, _ := strings.Cut(rest, " ")
		_, pattern := mux.Handler(c.request(method, path, ""))
		tried = append(tried, pattern)
		c.try(pattern, method, path, body)
	}
	for _, pattern := range missing(patterns, tried) {
		t.Errorf("the route %s is new, so add a request for it", pattern)
	}
	return c.facts
}

var routePattern = regexp.MustCompile(`^"([A-Z]+ /\S*)"$`)

// routePatterns reads the source, since a mux does not tell what it has.
func routePatterns(t *testing.T) (patterns []string) {
	t.Helper()
	files := token.NewFileSet()
	for _, file := range slices.Concat(parseFolder(t, files, "../engine/inspect"), parseFolder(t, files, "../engine/inspect/internal/*")) {
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.BasicLit); ok && routePattern.MatchString(literal.Value) {
				patterns = append(patterns, strings.Trim(literal.Value, `"`))
			}
		}
	}
	return patterns
}

func newClient(t *testing.T) *client {
	t.Helper()
	app := engine.New(engine.Options{Workers: 1})
	w := app.Sim()
	ship := w.Spawn(engine.Name("ship"), engine.Position{}, engine.Rotation{}, engine.Velocity{X: 1})
	crate := w.Spawn(engine.Name("crate"), engine.Position{Y: 1}, engine.ChildOf{Parent: ship})
	prefab, err := archetype.NewPrefab(w, ship)
	if err != nil {
		t.Fatal(err)
	}
	inspect.Offer(app, "barrel", prefab)
	flag := w.Spawn(Flag{})
	inspect.OfferValue(app, "red", Team(0))
	inspect.OfferValue(app, "blue", Team(1))
	archetype.Of[engine.Rotation](w) // so that a level can hold these
	archetype.Of[engine.ChildOf](w)
	archetype.Of[Flag](w)
	position := componentID[engine.Position](w)
	velocity := componentID[engine.Velocity](w)
	app.Add(engine.Update, func(s *engine.System) func() {
		score := engine.Resource[Score](s)
		tocks := engine.NewWriter[Tock](s)
		engine.NewReader[Tock](s)
		return func() {
			score.Points++
			tocks.Send(Tock{})
		}
	})
	outlines := slices.Values([]inspect.Outline{{Entity: ship, To: engine.Vec2{X: 1}, Faint: true}})
	inspector, err := inspect.Open(app, inspect.Options{Addr: "127.0.0.1:0", Game: "routes", Outlines: outlines})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(inspector.Close)
	for range 3 {
		if err := inspector.Frame(app.Period()); err != nil {
			t.Fatal(err)
		}
	}
	return &client{t: t, inspector: inspector, names: strings.NewReplacer(
		"$ship", fmt.Sprintf("%q", ship), "$crate", fmt.Sprintf("%q", crate), "$Score", module+"docs_test.Score",
		"$Position", position, "$Velocity", velocity, "$flag", fmt.Sprintf("%q", flag), "$Flag", componentID[Flag](w),
	)}
}

func componentID[T any](w *engine.World) string {
	for _, c := range archetype.DynamicOf(w).Components() {
		if c.Type == reflect.TypeFor[T]() {
			return fmt.Sprint(c.ID)
		}
	}
	return ""
}

func (c *client) add(pattern, format string, args ...any) {
	c.facts = append(c.facts, "engine/inspect: route "+pattern+" "+fmt.Sprintf(format, args...))
}

func (c *client) try(pattern, method, path, sample string) {
	body := c.names.Replace(sample)
	if sample == "$level" {
		body = c.level
	}
	status, kind, reply := c.send(method, path, body)
	if status != http.StatusOK {
		c.t.Errorf("%s %s %s: status %d: %s", method, path, sample, status, reply)
		return
	}
	c.add(pattern, "accepts %s", strings.TrimSpace(path+" "+sample))
	c.add(pattern, "gives %s", kind)
	switch {
	case pattern == "GET /api/level":
		c.level = reply
	case kind == "application/json" && method == http.MethodGet:
		c.addReplyFields(pattern, "", decode(reply), 1) // what lies deeper in a profile is a matter of chance
	case kind == "application/json":
		c.addReplyFields(pattern, "", decode(reply), 8)
	}
	fields, _ := decode(body).(map[string]any)
	for name, value := range fields {
		if c.reads(method, path, name, value) {
			c.add(pattern, "reads .%s", name)
		}
	}
}

// reads tells a known field from an ignored one, by sending it a value of the wrong kind.
func (c *client) reads(method, path, field string, usual any) bool {
	wrong := "true"
	if _, ok := usual.(bool); ok {
		wrong = "1"
	}
	_, _, reply := c.send(method, path, fmt.Sprintf("{%q:%s}", field, wrong))
	return strings.Contains(reply, "cannot unmarshal")
}

// decode gives nil for what is not JSON.
func decode(text string) (value any) {
	_ = json.Unmarshal([]byte(text), &value)
	return value
}

func (c *client) addReplyFields(pattern, path string, value any, depth int) {
	if depth < 0 {
		return
	}
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			c.addReplyFields(pattern, path+"."+name, field, depth-1)
		}
	case []any:
		for _, item := range value {
			c.addReplyFields(pattern, path+"[]", item, depth-1)
		}
	case float64:
		c.add(pattern, "gives %s number", path)
	case string, bool:
		c.add(pattern, "gives %s %T", path, value)
	}
}

func (c *client) request(method, path, body string) *http.Request {
	r, err := http.NewRequestWithContext(c.t.Context(), method, "http://127.0.0.1"+path, strings.NewReader(body))
	if err != nil {
		c.t.Fatal(err)
	}
	return r
}

// send runs frames until the answer has come, since the inspector answers between them.
func (c *client) send(method, path, body string) (status int, kind, reply string) {
	r := c.request(method, path, body)
	address, token, _ := strings.Cut(strings.TrimPrefix(c.inspector.URL(), "http://"), "/?")
	r.Host, r.URL.Host = address, address
	r.URL.RawQuery += "&" + token

	answered := make(chan error, 1)
	go func() {
		response, err := http.DefaultClient.Do(r)
		if err != nil {
			answered <- err
			return
		}
		status = response.StatusCode
		kind, _, _ = strings.Cut(response.Header.Get("Content-Type"), ";")
		if kind != "text/event-stream" { // which has no end
			data, _ := io.ReadAll(response.Body) // a short reply lacks its facts
			reply = string(data)
		}
		answered <- response.Body.Close()
	}()
	for len(answered) == 0 {
		if err := c.inspector.Frame(0); err != nil {
			c.t.Fatal(err)
		}
		time.Sleep(time.Millisecond)
	}
	if err := <-answered; err != nil {
		c.t.Fatal(err)
	}
	return status, kind, reply
}
