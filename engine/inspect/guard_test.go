//go:build !js && !noinspector

package inspect_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

func TestOnlyThePageWithTheTokenIsAnswered(t *testing.T) {
	r, picker := newOrchard(t)
	u := must(url.Parse(r.URL()))
	root := "http://" + u.Host
	token := u.Query().Get("token")
	other, _ := newOrchard(t)
	stranger := must(url.Parse(other.URL())).Query().Get("token")
	equal(t, "the host", u.Hostname(), "127.0.0.1")

	try := func(method, address string, header ...string) int {
		request := must(http.NewRequest(method, address, strings.NewReader(fmt.Sprintf(`{"op": "despawn", "entity": "%v"}`, picker))))
		for i := 0; i < len(header); i += 2 {
			request.Header.Set(header[i], header[i+1])
		}
		request.Host = request.Header.Get("Host") // only the header: the connection is to the URL's
		status, _ := r.send(request)
		return status
	}
	for _, route := range []string{
		"GET /", "GET /main.js", "GET /api/level", "GET /api/presence", "POST /api/level", "POST /api/edit", "POST /api/time", "POST /api/status",
		"GET /debug/pprof/", "GET /debug/pprof/heap", "GET /debug/pprof/profile", "GET /debug/pprof/trace", "GET /debug/pprof/flame",
	} {
		method, path, _ := strings.Cut(route, " ")
		for _, address := range []string{path, path + "?token=", path + "?token=" + token[1:], path + "?token=" + stranger, "/" + stranger + path} {
			equal(t, method+" "+address, try(method, root+address), http.StatusForbidden)
		}
		for _, header := range [][]string{
			{"Host", "rebound.example:" + u.Port()}, {"Host", "127.0.0.1.example"}, {"Host", "rebound.example", "Origin", "http://rebound.example"},
			{"Origin", "http://site.example"}, {"Origin", "null"}, {"Origin", "http://127.0.0.1:1"}, {"Origin", "https://" + u.Host},
			{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "script"}, {"Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "iframe"},
		} {
			equal(t, fmt.Sprint(route, header), try(method, r.at(path), header...), http.StatusForbidden)
		}
	}
	equal(t, "an edit by GET", try("GET", r.at("/api/edit")), http.StatusMethodNotAllowed)
	equal(t, "a file outside the page", try("GET", r.at("/..%2finspect.go")), http.StatusNotFound)
	equal(t, "the picker lives", r.world.Alive(picker), true)

	equal(t, "a link to the page", try("GET", r.URL(), "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"), http.StatusOK)
	equal(t, "a tunnel", try("GET", r.URL(), "Host", "localhost:9"), http.StatusOK)
	equal(t, "the page's own edit", try("POST", r.at("/api/edit"), "Origin", root, "Sec-Fetch-Site", "same-origin"), http.StatusOK)
	equal(t, "the picker lives", r.world.Alive(picker), false)
}

// dial sends the start of a request to the rig's own server.
func (r *rig) dial(method, path, rest string) net.Conn {
	u := must(url.Parse(r.at(path)))
	conn := must(net.Dial("tcp", u.Host))
	r.t.Cleanup(func() { _ = conn.Close() })
	must(fmt.Fprintf(conn, "%s %s HTTP/1.1\r\nHost: %s\r\n%s", method, u.Path, u.Host, rest))
	return conn
}

func statusOn(conn net.Conn) int {
	return must(http.ReadResponse(bufio.NewReader(conn), nil)).StatusCode
}

// No frame is run here, so none of these waits for the game.
func TestOversizedRequestsAreRefusedAtOnce(t *testing.T) {
	r, _ := newOrchard(t)
	equal(t, "a long edit", statusOn(r.dial("POST", "/api/edit", "Content-Length: 1048577\r\n\r\n")), http.StatusRequestEntityTooLarge)
	equal(t, "a long level", statusOn(r.dial("POST", "/api/level", "Content-Length: 268435457\r\n\r\n")), http.StatusRequestEntityTooLarge)
	equal(t, "a long header", statusOn(r.dial("GET", "/", "Padding: "+strings.Repeat("x", 24<<10)+"\r\n\r\n")), http.StatusRequestHeaderFieldsTooLarge)
	equal(t, "a long path", statusOn(r.dial("GET", "/debug/pprof/"+strings.Repeat("x", 24<<10), "\r\n")), http.StatusRequestHeaderFieldsTooLarge)
	equal(t, "no JSON", statusOn(r.dial("POST", "/api/edit", "Content-Length: 1\r\n\r\n{")), http.StatusBadRequest)
	chunk := fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", 1<<20+1, strings.Repeat(" ", 1<<20+1))
	equal(t, "a long edit of unstated length", statusOn(r.dial("POST", "/api/edit", chunk)), http.StatusRequestEntityTooLarge)

	statuses := make(chan int, 65)
	for range cap(statuses) {
		conn := r.dial("POST", "/api/status", "Content-Length: 2\r\n\r\n{}")
		go func() { statuses <- statusOn(conn) }()
	}
	equal(t, "one request more than the queue holds", <-statuses, http.StatusServiceUnavailable)
	r.until(func() bool { return len(statuses) == 64 })
}

func TestStalledClientsDoNotStallTheGame(t *testing.T) {
	r, picker := newOrchard(t)
	for n := range 16000 {
		r.world.Spawn(engine.Position{X: float32(n) / 3})
	}
	r.dial("POST", "/api/edit", "Content-Le")
	r.dial("POST", "/api/edit", "Content-Length: 99\r\n\r\n{")
	r.dial("POST", "/api/level", "Content-Length: 99\r\n\r\nSQLite")
	r.dial("GET", "/api/presence", "\r\n")

	// This one asks for far more than a socket holds, and stops reading after the first byte.
	const body = `{"view": {"max": {"x": 1e9}}}`
	request := fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body)
	u := must(url.Parse(r.at("/api/scene")))
	deaf := r.dial("POST", "/api/scene", request+strings.Repeat(fmt.Sprintf("POST %s HTTP/1.1\r\nHost: %s\r\n%s", u.Path, u.Host, request), 40))
	begun := make(chan int, 1)
	go func() { begun <- must(io.ReadFull(deaf, make([]byte, 1))) }()
	r.until(func() bool { return len(begun) > 0 })

	for range 50 {
		r.ticks(4)
		r.status()
	}
	equal(t, "the apples", valueOf[Basket](r, picker).Apples, 200)
}

func TestATakenPortIsAnErrorAndClosingEndsRequests(t *testing.T) {
	r, _ := newOrchard(t)
	waiting := r.dial("POST", "/api/status", "Content-Length: 2\r\n\r\n{}")
	address := must(url.Parse(r.URL())).Host
	if _, err := inspect.Open(engine.New(engine.Options{}), inspect.Options{Addr: address}); err == nil {
		t.Error("two inspectors have one port")
	}
	r.Close()
	if reply, _ := io.ReadAll(waiting); bytes.Contains(reply, []byte("200 OK")) {
		t.Error("a request was answered without the game")
	}
}

func TestGoToolPprofTakesTheURL(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	r, _ := newOrchard(t)
	for want, arguments := range map[string][]string{
		"Type: cpu":         {"-seconds=1", r.URL()},
		"Type: inuse_space": {strings.Replace(r.URL(), "/?", "/debug/pprof/heap?", 1)},
	} {
		cmd := exec.Command("go", append([]string{"tool", "pprof", "-top"}, arguments...)...)
		cmd.Env = append(os.Environ(), "PPROF_TMPDIR="+t.TempDir())
		if out, err := cmd.CombinedOutput(); err != nil || !bytes.Contains(out, []byte(want)) {
			t.Errorf("%v: %v\n%s", arguments, err, out)
		}
	}
	for path, want := range map[string]string{"": "goroutine", "goroutine?debug=1": "goroutine profile", "trace?seconds=0.01": "go 1."} {
		if reply := must(r.request("GET", "/debug/pprof/"+path, nil)); !bytes.Contains(reply, []byte(want)) {
			t.Errorf("%s lacks %q", path, want)
		}
	}
	for _, path := range []string{"profile?seconds=301", "profile?seconds=NaN", "heap?seconds=1", "nothing"} {
		if _, err := r.request("GET", "/debug/pprof/"+path, nil); err == nil {
			t.Errorf("%s was not refused", path)
		}
	}
	if _, pattern := http.DefaultServeMux.Handler(must(http.NewRequest("GET", "/debug/pprof/", nil))); pattern != "" {
		t.Error("profiles are on the default mux too")
	}
}

func TestNoOtherPackageOfTheEngineBringsInAServer(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	const format = `{{range .Deps}}{{if eq . "net/http"}}{{$.ImportPath}} {{end}}{{end}}`
	listed := output(t, "go", "list", "-f", format, "../../storage/...", "../../archetype/...", "../../engine/...", "../../physics/...", "../../input", "../../render")
	for path := range strings.FieldsSeq(listed) {
		if !strings.Contains(path, "/engine/inspect") {
			t.Errorf("%s depends on net/http", path)
		}
	}
	equal(t, "the inspector is listed", strings.Contains(listed, "/engine/inspect "), true)
}
