package link

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// fingerprint is the start of a certificate's SHA-256.
type fingerprint [16]byte

func fingerprintOf(certificate []byte) fingerprint {
	sum := sha256.Sum256(certificate)
	return fingerprint(sum[:])
}

// Code is all that it takes to join a match.
type Code struct {
	Address     string
	fingerprint fingerprint
	secret      wire.Secret
}

const (
	checkBytes = 3
	alphabet   = "abcdefghijklmnopqrstuvwxyz234567"
)

// lookalikes mends what someone who types a code may misread. The alphabet has none of these digits.
var lookalikes = strings.NewReplacer("0", "o", "1", "l", "8", "b", "9", "g")

// key has check bytes, so that a slip is told from a stale code. They leave out the address, which a player may change.
func (c Code) key() []byte {
	key := slices.Concat(c.fingerprint[:], c.secret[:])
	sum := sha256.Sum256(key)
	return append(key, sum[:checkBytes]...)
}

func (c Code) String() string {
	return c.Address + "/" + base32.NewEncoding(alphabet).EncodeToString(c.key())
}

// ParseCode allows for what copying and pasting add: white space, quotes, capitals, and the label that the host prints.
func ParseCode(text string) (c Code, err error) {
	text = strings.Trim(strings.ToLower(strings.Join(strings.Fields(text), "")), "\"'`")
	address, key, found := strings.Cut(strings.TrimPrefix(text, "joincode:"), "/")
	if !found {
		return c, errors.New("that is not a join code, which looks like 192.168.1.5:7777/ and 56 letters and digits")
	}
	host, port, err := net.SplitHostPort(address)
	if number, _ := strconv.ParseUint(port, 10, 64); err != nil || host == "" || number < 1 || number > 65535 {
		return c, fmt.Errorf("the join code begins with %.80q, which is not a host and a port", address)
	}
	data, err := base32.NewEncoding(alphabet).DecodeString(lookalikes.Replace(key))
	c.Address = address
	copy(c.secret[:], data[copy(c.fingerprint[:], data):])
	if err != nil || !bytes.Equal(data, c.key()) {
		return Code{}, errors.New("the join code is incomplete or mistyped")
	}
	return c, nil
}

// card is a network interface.
type card struct {
	flags     net.Flags
	addresses []netip.Addr
}

// cards asks the system, and sends nothing.
func cards() (all []card) {
	interfaces, _ := net.Interfaces() // without any, the code names loopback
	for _, each := range interfaces {
		c := card{flags: each.Flags}
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				c.addresses = append(c.addresses, prefix.Addr())
			}
		}
		all = append(all, c)
	}
	return all
}

// advertised returns the host for the code: the one that was asked for, unless that means every interface.
// Then it is the address that others are likeliest to reach, and the first of equals.
func advertised(asked string, cards func() []card) string {
	if address, err := netip.ParseAddr(asked); asked != "" && (err != nil || !address.IsUnspecified()) {
		return asked
	}
	best := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	bestRank := 0
	for _, c := range cards() {
		for _, address := range c.addresses {
			if rank := rank(c.flags, address); rank > bestRank {
				best = address
				bestRank = rank
			}
		}
	}
	return best.String()
}

func rank(flags net.Flags, address netip.Addr) int {
	const working = net.FlagUp | net.FlagRunning
	switch {
	case flags&working != working || flags&net.FlagLoopback != 0 || !address.IsGlobalUnicast():
		return 0
	case !address.Is4():
		return 1
	case flags&net.FlagPointToPoint != 0: // a tunnel
		return 2
	case address.IsPrivate() && address.As4()[0] == 172: // the usual range of containers' bridges
		return 3
	case address.IsPrivate():
		return 4
	}
	return 5
}
