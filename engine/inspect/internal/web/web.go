// Package web is the HTTP server of the inspector, which shows a running game in a browser. Only the holder of the
// server's URL can use it.
//
// Every request needs the URL's random token, as ?token= or as the first step of its path, which lets a page's own files inherit it.
// No cookie is used, since browsers share those between ports. The Host header must be a name that another
// site's DNS cannot point here, and a browser's request must come from the server's own page.
package web

import (
	"crypto/subtle"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	maxHeader = 16 << 10

	// Patience is how long a client may take over a request's body, and over the reply.
	Patience = time.Minute

	// policy is the Content-Security-Policy. The page may load only from this server, and may not be put in a frame.
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)

// Address is where to listen.
type Address struct{ host, port string }

// ParseAddress accepts HOST:PORT, :PORT, PORT and nothing. Without a host it means loopback, and without a port any free one.
func ParseAddress(text string) (Address, error) {
	host, port, err := net.SplitHostPort(text)
	if !strings.Contains(text, ":") {
		host = ""
		port = text
		err = nil
	}
	if text == "" {
		port = "0"
	}
	_, portErr := strconv.ParseUint(port, 10, 16)
	if err != nil || portErr != nil {
		return Address{}, fmt.Errorf("%q is no address; use one such as 127.0.0.1:0 or :8080", text)
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	return Address{host: host, port: port}, nil
}

func (a Address) String() string { return net.JoinHostPort(a.host, a.port) }

// Loopback reports whether only this machine can connect.
func (a Address) Loopback() bool {
	ip, err := netip.ParseAddr(a.host)
	return err == nil && ip.IsLoopback()
}

// allows reports whether a Host header names this server. Any port will do, so that a tunnel can use another.
// It refuses other domain names, since a hostile site could point its own at this machine (DNS rebinding).
func (a Address) allows(header string) bool {
	name := (&url.URL{Host: header}).Hostname()
	if ip, err := netip.ParseAddr(name); err == nil {
		return ip.IsLoopback() || !a.Loopback()
	}
	return strings.EqualFold(name, "localhost") || strings.EqualFold(name, a.host)
}

// reachable returns a host by which this machine can reach the address.
func (a Address) reachable() string {
	if ip, err := netip.ParseAddr(a.host); err == nil && ip.IsUnspecified() {
		return "127.0.0.1"
	}
	return a.host
}

// Server passes to a handler only the requests that have the token.
type Server struct {
	URL, Token string

	address  Address
	listener net.Listener
	handler  http.Handler
	server   http.Server
}

// Listen opens the port. token comes from [ParseToken]. Requests wait for [Server.Serve].
func Listen(a Address, token string) (*Server, error) {
	listener, err := net.Listen("tcp", a.String())
	if err != nil {
		return nil, err
	}
	s := &Server{Token: token, address: a, listener: listener}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	s.URL = "http://" + net.JoinHostPort(a.reachable(), port) + "/?token=" + s.Token
	return s, nil
}

// Serve passes the requests that the guards allow to handler, on other goroutines, with the token removed from their paths.
func (s *Server) Serve(handler http.Handler) {
	s.handler = handler
	s.server = http.Server{
		Handler:           http.HandlerFunc(s.guard),
		ErrorLog:          log.New(io.Discard, "", 0),
		MaxHeaderBytes:    maxHeader,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       Patience,
		WriteTimeout:      2 * Patience,
		IdleTimeout:       Patience,
	}
	go func() { _ = s.server.Serve(s.listener) }() // it ends only by Close
}

// Close drops every connection.
func (s *Server) Close() {
	_ = s.server.Close()   // nothing is buffered
	_ = s.listener.Close() // in case Serve does not have the listener yet
}

// guard sets the security headers, and checks a request's host, origin and token.
func (s *Server) guard(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")

	first, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case !s.address.allows(r.Host):
		http.Error(w, "the inspector does not answer to that host name", http.StatusForbidden)
	case foreign(r):
		http.Error(w, "the inspector answers only its own page", http.StatusForbidden)
	case s.isToken(first):
		http.StripPrefix("/"+first, s.handler).ServeHTTP(w, r)
	case s.isToken(r.URL.Query().Get("token")):
		s.handler.ServeHTTP(w, r)
	default:
		http.Error(w, "the token is missing or wrong; open the URL that the game printed", http.StatusForbidden)
	}
}

func (s *Server) isToken(text string) bool {
	return subtle.ConstantTimeCompare([]byte(text), []byte(s.Token)) == 1
}

// foreign reports whether a browser has sent the request for another site. A link may still lead to the page.
func foreign(r *http.Request) bool {
	for _, origin := range r.Header.Values("Origin") {
		if origin != "http://"+r.Host {
			return true
		}
	}
	site := r.Header.Get("Sec-Fetch-Site")
	followedLink := r.Method == http.MethodGet && r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Dest") == "document"
	return site != "" && site != "none" && site != "same-origin" && !followedLink
}
