//go:build !js && !nonetplay

package link

import (
	"fmt"
	"log"
	"net"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/relay"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// TestMain fails if quic-go writes to the standard log, which a player would see. It warns only once in a process.
func TestMain(m *testing.M) {
	var logged strings.Builder
	log.SetOutput(&logged)
	status := m.Run()
	if logged.Len() > 0 {
		fmt.Println("FAIL: the standard log has:", &logged)
		status = 1
	}
	os.Exit(status)
}

// through returns a code that leads through a relay to one of the host's addresses.
func through(t *testing.T, l *Listener, ip string, weather relay.Weather) (Code, *relay.Relay) {
	_, port, err := net.SplitHostPort(l.Code.Address)
	must(t, err)
	r, err := relay.Start(net.JoinHostPort(ip, port), weather, 1)
	must(t, err)
	t.Cleanup(r.Close)
	code := l.Code
	code.Address = r.Address()
	return code, r
}

// exchange sends the largest datagram each way, and then a message of many packets.
func exchange(t *testing.T, host, guest *Conn) {
	input, err := wire.Marshal(&wire.Inputs{})
	must(t, err)
	datagram := make([]byte, wire.MaxDatagram)
	copy(datagram, input)
	for from, to := range map[*Conn]*Conn{host: guest, guest: host} {
		until(t, "the largest datagram", func() bool {
			from.Post(datagram)
			data, err := to.next()
			must(t, err)
			return len(data) == len(datagram)
		})
		from.Send(&wire.Ready{Settings: strings.Repeat("x", wire.MaxSettings)})
		until(t, "a long message", func() bool {
			data, err := to.next()
			must(t, err)
			return len(data) > wire.MaxSettings
		})
	}
}

func TestAHostAnswersFromTheAddressThatWasDialled(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs a second loopback address")
	}
	for _, address := range []string{":0", "0.0.0.0:0", "127.0.0.2:0"} {
		t.Run(address, func(t *testing.T) {
			l, err := Listen(address)
			must(t, err)
			t.Cleanup(l.Close)
			code, _ := through(t, l, "127.0.0.2", relay.Weather{})
			host, guest := pairBy(t, l, code)
			exchange(t, host, guest.Conn)
		})
	}
}

func TestAPathThatCarriesOnlySmallPacketsWillDo(t *testing.T) {
	for _, size := range []int{1252, 1232, 1200} { // a tunnel of 1,280 bytes under IPv4 and IPv6, and QUIC's least
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			l := listen(t)
			code, r := through(t, l, "127.0.0.1", relay.Weather{MaxPayload: size})
			host, guest := pairBy(t, l, code)
			exchange(t, host, guest.Conn)
			if up, down := r.Traffic(); up.Lost+down.Lost > 0 {
				t.Errorf("some packets were too large: %+v and %+v", up, down)
			}
		})
	}
}
