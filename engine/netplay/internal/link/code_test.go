//go:build !js && !nonetplay

package link

import (
	"net"
	"net/netip"
	"strings"
	"testing"
)

func TestACodeSurvivesCopyingAndNoSlip(t *testing.T) {
	for _, address := range []string{"192.168.1.5:7777", "[2001:db8::1]:1", "host.example:65535"} {
		code := Code{address, fingerprint{1, 2, 3}, [16]byte{15: 9}}
		text := code.String()
		misread := address + strings.NewReplacer("o", "0", "l", "1", "b", "8", "g", "9").Replace(text[len(address):])
		for _, pasted := range []string{text, misread, " " + text + "\r\n", "join code: " + text, `"` + strings.ToUpper(text) + `"`, text[:30] + "\n" + text[30:]} {
			if got, err := ParseCode(pasted); got != code || err != nil {
				t.Errorf("%q gave %v and %v", pasted, got, err)
			}
		}
		for i := len(address) + 1; i < len(text); i++ {
			for _, slip := range []string{text[:i], text[:i] + "7" + text[i+1:], text[:i] + "!" + text[i+1:], text + "aaaaaaaa"} {
				if _, err := ParseCode(slip); slip != text && (err == nil || !strings.Contains(err.Error(), "incomplete or mistyped")) {
					t.Errorf("%q gave %v", slip, err)
				}
			}
		}
	}
	for text, want := range map[string]string{"": "not a join code", "a:1": "not a join code", "a/b": "host and a port", ":1/b": "host and a port", "a:0/b": "host and a port"} {
		_, err := ParseCode(text)
		mentions(t, err, want)
	}
}

func TestTheAddressInACode(t *testing.T) {
	const up = net.FlagUp | net.FlagRunning
	with := func(flags net.Flags, addresses ...string) networkInterface {
		c := networkInterface{flags: flags}
		for _, address := range addresses {
			c.addresses = append(c.addresses, netip.MustParseAddr(address))
		}
		return c
	}
	loopback := with(up|net.FlagLoopback, "127.0.0.1", "::1")
	bridge := with(up, "172.17.0.1")
	tunnel := with(up|net.FlagPointToPoint, "10.8.0.2")
	for _, c := range []struct {
		asked, want       string
		networkInterfaces []networkInterface
	}{
		{"", "127.0.0.1", nil},
		{"", "127.0.0.1", []networkInterface{loopback, with(up, "169.254.3.4", "fe80::1"), with(net.FlagUp, "192.168.1.5")}},
		{"", "192.168.1.5", []networkInterface{loopback, bridge, tunnel, with(up, "2001:db8::1", "192.168.1.5"), with(up, "10.0.0.9")}},
		{"0.0.0.0", "203.0.113.7", []networkInterface{with(up, "10.0.0.9"), with(up, "203.0.113.7")}},
		{"::", "2001:db8::1", []networkInterface{loopback, with(up, "fe80::1", "2001:db8::1")}},
		{"", "172.17.0.1", []networkInterface{tunnel, bridge}},
		{"10.0.0.9", "10.0.0.9", []networkInterface{with(up, "203.0.113.7")}},
		{"host.example", "host.example", []networkInterface{with(up, "203.0.113.7")}},
	} {
		if got := advertisedHost(c.asked, func() []networkInterface { return c.networkInterfaces }); got != c.want {
			t.Errorf("%q with %v gave %s, want %s", c.asked, c.networkInterfaces, got, c.want)
		}
	}
}
