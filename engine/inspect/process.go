//go:build !js && !noinspector

package inspect

import (
	"errors"
	"net/http"
	"time"
)

// This file keeps a page from acting on another process than the one that served it. A game that is started again with
// [Options.Token] has the same URL, but its component IDs and its systems' indexes may mean other things.

// processHeader is the request header in which a page names the process that served it. Other clients may leave it out.
const processHeader = "Game-Process"

var errStalePage = errors.New("the game has been started again")

// ownPagesOnly wraps a handler, and refuses the requests of pages that another process has served. The refusal makes such
// a page reload itself. It comes from the app's goroutine, so that no page reloads from a game that fails to start.
func (i *Inspector) ownPagesOnly(handler http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if process := r.Header.Get(processHeader); process != "" && process != i.process {
			i.answer(w, r, func(time.Time) (any, error) { return nil, errStalePage })
			return
		}
		handler.ServeHTTP(w, r)
	}
}
