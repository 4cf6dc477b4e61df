//go:build !js && !noinspector

package inspect

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strconv"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/profile"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
)

// This file holds the inspector's HTTP handlers. The page is the user interface that they serve to the browser. A handler
// never touches the app: it queues a [work] function, which the app's goroutine calls once a frame until the work is
// finished.

const maxRequest = 1 << 20 // the largest JSON body, in bytes

//go:embed page
var page embed.FS

// contentTypes replaces the operating system's MIME table, which can be wrong. A browser refuses a module of the wrong type.
var contentTypes = map[string]string{".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

// routes returns the server's handler. Each pattern is spelt out, since the test of docs/api.txt reads them from the source.
func (i *Inspector) routes() http.Handler {
	mux := http.NewServeMux()
	profile.Register(mux)
	mux.HandleFunc("GET /{$}", i.serveFile)
	mux.HandleFunc("GET /{file}", i.serveFile)
	mux.HandleFunc("GET /api/presence", i.presence)
	mux.HandleFunc("GET /api/level", i.saveLevel)
	mux.HandleFunc("POST /api/level", i.loadLevel)
	mux.HandleFunc("POST /api/status", queued(i, once(i.status)))
	mux.HandleFunc("POST /api/catalogue", queued(i, once(i.catalogue)))
	mux.HandleFunc("POST /api/entities", queued(i, i.list))
	mux.HandleFunc("POST /api/entity", queued(i, once(i.entity)))
	mux.HandleFunc("POST /api/assets", queued(i, i.assets))
	mux.HandleFunc("POST /api/resources", queued(i, once(i.resources)))
	mux.HandleFunc("POST /api/scene", queued(i, i.scene))
	mux.HandleFunc("POST /api/selection", queued(i, once(i.selection)))
	mux.HandleFunc("POST /api/within", queued(i, once(i.within)))
	mux.HandleFunc("POST /api/picture", queued(i, i.picture))
	mux.HandleFunc("POST /api/memory", queued(i, once(i.memory)))
	mux.HandleFunc("POST /api/schedule", queued(i, once(i.schedule)))
	mux.HandleFunc("POST /api/systems", queued(i, once(i.times)))
	mux.HandleFunc("POST /api/events", queued(i, once(i.recentEvents)))
	mux.HandleFunc("POST /api/edit", queued(i, once(i.edit)))
	mux.HandleFunc("POST /api/recover", queued(i, once(i.recovery)))
	mux.HandleFunc("POST /api/time", queued(i, i.control))
	return mux
}

// serveFile serves a file of the page, with the server's access token and the process's name filled in.
func (i *Inspector) serveFile(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	if name == "" {
		name = "index.html"
	}
	data, err := page.ReadFile("page/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)]+"; charset=utf-8")
	data = bytes.ReplaceAll(data, []byte("{{process}}"), []byte(i.process))
	_, _ = w.Write(bytes.ReplaceAll(data, []byte("{{token}}"), []byte(i.server.Token))) // an error means that the client has gone
}

// presence counts the open pages. Each holds this request open, even if the browser has slowed its timers.
func (i *Inspector) presence(w http.ResponseWriter, r *http.Request) {
	i.pages.Add(1)
	defer i.pages.Add(-1)
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprint(w, "retry: 500\n\n") // tells the browser to reconnect after 500 ms if the stream breaks
	if http.NewResponseController(w).Flush() == nil {
		<-r.Context().Done()
	}
}

// once adapts a function that finishes in a single call, for use with queued.
func once[Request any](do func(Request) (any, error)) func(Request) work {
	return func(r Request) work { return func(time.Time) (any, error) { return do(r) } }
}

// queued returns a handler that reads a request as JSON. It then has the app's goroutine call begin,
// and do the work that begin returns.
func queued[Request any](i *Inspector, begin func(Request) work) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var (
			request Request
			body    bytes.Buffer
			begun   work
		)
		err := receive(&body, w, r, maxRequest)
		if err == nil {
			err = json.Unmarshal(body.Bytes(), &request)
		}
		if err != nil {
			fail(w, err)
			return
		}
		i.answer(w, r, func(until time.Time) (any, error) {
			if begun == nil {
				begun = begin(request)
			}
			return begun(until)
		})
	}
}

// receive copies a request's body, up to a limit. It refuses at once a body whose header says that it is too long.
func receive(to io.Writer, w http.ResponseWriter, r *http.Request, limit int64) error {
	if r.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	_, err := io.Copy(to, http.MaxBytesReader(w, r.Body, limit))
	return err
}

// answer has the app's goroutine do some work, and sends the reply.
func (i *Inspector) answer(w http.ResponseWriter, r *http.Request, do work) {
	reply, cost, err := i.submit(r.Context(), do)
	if err == nil {
		w.Header().Set("Game-Microseconds", strconv.FormatInt(cost.Microseconds(), 10)) // the page polls costly requests less often
		err = respond(w, reply)
	}
	if err != nil {
		fail(w, err)
	}
}

func respond(w http.ResponseWriter, reply any) error {
	if pictured, ok := reply.(*picturedScene); ok {
		return pictured.send(w)
	}
	data, err := json.Marshal(reply)
	if err == nil {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(data) // an error means that the client has gone
	}
	return err
}

// fail replies with an error, and the status code that fits it.
func fail(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	if long, ok := errors.AsType[*http.MaxBytesError](err); ok {
		status = http.StatusRequestEntityTooLarge
		err = fmt.Errorf("the request is over the limit of %d MiB", long.Limit>>20)
	} else if errors.As(err, new(refusal)) {
		status = http.StatusConflict
	} else if errors.Is(err, errStalePage) {
		status = http.StatusPreconditionFailed
	} else if errors.Is(err, errBusy) || errors.Is(err, errClosed) {
		status = http.StatusServiceUnavailable
	}
	http.Error(w, err.Error(), status)
}

// entityID is an entity as the page names it, such as "e7v2" for index 7, version 2.
type entityID struct{ archetype.Entity }

func (h entityID) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

func (h *entityID) UnmarshalText(text []byte) (err error) {
	h.Entity, err = value.ParseEntity(string(text))
	return err
}

// none is a request without arguments.
type none struct{}
