package web

import "testing"

// Nothing here listens or connects.
func TestAddressesMeanLoopbackUnlessToldOtherwise(t *testing.T) {
	for text, want := range map[string]struct {
		address, url string
		loopback     bool
	}{
		"":               {"127.0.0.1:0", "127.0.0.1", true},
		":0":             {"127.0.0.1:0", "127.0.0.1", true},
		"8080":           {"127.0.0.1:8080", "127.0.0.1", true},
		"localhost:80":   {"127.0.0.1:80", "127.0.0.1", true},
		"[::1]:0":        {"[::1]:0", "::1", true},
		"0.0.0.0:80":     {"0.0.0.0:80", "127.0.0.1", false},
		"192.0.2.1:80":   {"192.0.2.1:80", "192.0.2.1", false},
		"box.example:80": {"box.example:80", "box.example", false},
	} {
		a, err := ParseAddress(text)
		if err != nil || a.String() != want.address || a.reachable() != want.url || a.Loopback() != want.loopback {
			t.Errorf("%q gave %v, %v; want %+v", text, a, err, want)
		}
	}
	for _, text := range []string{"-headless", "127.0.0.1", "127.0.0.1:", ":65536", "::1", "http://127.0.0.1:80"} {
		if a, err := ParseAddress(text); err == nil {
			t.Errorf("%q gave %v", text, a)
		}
	}
}

func TestNoStrangersNameIsAHost(t *testing.T) {
	for _, c := range []struct {
		listening, header string
		want              bool
	}{
		{"127.0.0.1", "[::1]:80", true},
		{"127.0.0.1", "LOCALHOST", true},
		{"127.0.0.1", "192.0.2.1:80", false},
		{"127.0.0.1", "localhost.example", false},
		{"127.0.0.1", "", false},
		{"0.0.0.0", "192.0.2.1:80", true},
		{"0.0.0.0", "box.example:80", false},
		{"box.example", "box.example:80", true},
		{"box.example", "other.example:80", false},
	} {
		if got := (Address{c.listening, "80"}).allows(c.header); got != c.want {
			t.Errorf("on %s, the host %q is allowed: %v", c.listening, c.header, got)
		}
	}
}
