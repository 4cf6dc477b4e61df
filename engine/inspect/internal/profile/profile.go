// Package profile serves the runtime's profiles as go tool pprof expects them. It stands in for net/http/pprof,
// whose import would publish them, without the inspector's access token, on the http.DefaultServeMux of every game.
package profile

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"strconv"
	"time"
)

const maxSeconds = 300 // the longest profile or trace

// Register adds the handlers under /debug/pprof/.
func Register(mux *http.ServeMux) {
	mux.HandleFunc("GET /debug/pprof/{$}", index)
	mux.HandleFunc("GET /debug/pprof/{name}", named)
	mux.HandleFunc("GET /debug/pprof/profile", func(w http.ResponseWriter, r *http.Request) {
		if data, ok := capture(w, r, 30, pprof.StartCPUProfile, pprof.StopCPUProfile); ok {
			attach(w, "cpu.pprof", data)
		}
	})
	mux.HandleFunc("GET /debug/pprof/trace", func(w http.ResponseWriter, r *http.Request) {
		if data, ok := capture(w, r, 1, trace.Start, trace.Stop); ok {
			attach(w, "run.trace", data)
		}
	})
	mux.HandleFunc("GET /debug/pprof/flame", flame)
}

// index lists the profiles.
func index(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	fmt.Fprint(w, "Profiles under /debug/pprof/, each of which needs the token:\n\nprofile?seconds=30\ntrace?seconds=1\n")
	for _, p := range pprof.Profiles() {
		fmt.Fprintln(w, p.Name())
	}
}

// named serves one of the runtime's profiles, such as heap.
func named(w http.ResponseWriter, r *http.Request) {
	p := pprof.Lookup(r.PathValue("name"))
	if p == nil {
		http.Error(w, "there is no such profile; /debug/pprof/ lists them", http.StatusNotFound)
		return
	}
	if r.FormValue("seconds") != "" {
		refuse(w, http.StatusBadRequest, "this profile counts from the start; take two, and compare them with -base")
		return
	}
	if r.FormValue("gc") != "" {
		runtime.GC()
	}
	var data bytes.Buffer
	debug, _ := strconv.Atoi(r.FormValue("debug"))
	_ = p.WriteTo(&data, debug) // writing to a buffer cannot fail
	if debug == 0 {
		attach(w, p.Name()+".pprof", data.Bytes())
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = data.WriteTo(w) // an error means that the client has gone
}

// capture records a profile or a trace for as long as the request asks, or else for seconds. It records into
// memory, so that a client that does not read holds up nothing. If it reports false, it has replied with an error.
func capture(w http.ResponseWriter, r *http.Request, seconds float64, start func(io.Writer) error, stop func()) ([]byte, bool) {
	if text := r.FormValue("seconds"); text != "" {
		seconds, _ = strconv.ParseFloat(text, 64)
		if !(seconds > 0 && seconds <= maxSeconds) {
			refuse(w, http.StatusBadRequest, fmt.Sprintf("seconds must be above 0, and at most %d", maxSeconds))
			return nil, false
		}
	}
	length := time.Duration(seconds * float64(time.Second))
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(length + time.Minute)) // every real connection supports deadlines
	var data bytes.Buffer
	if err := start(&data); err != nil {
		refuse(w, http.StatusConflict, fmt.Sprintf("%v; wait for that one, or run without -cpuprofile and -trace", err))
		return nil, false
	}
	select {
	case <-time.After(length):
	case <-r.Context().Done():
	}
	stop()
	return data.Bytes(), true
}

// refuse replies with an error, marked so that go tool pprof shows it.
func refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("X-Go-Pprof", "1")
	http.Error(w, message, status)
}

// attach replies with a file to download.
func attach(w http.ResponseWriter, name string, data []byte) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", name))
	_, _ = w.Write(data) // an error means that the client has gone
}
