//go:build !js && !nonetplay

package link

import (
	"net"
	"net/netip"
)

// This file chooses which of the machine's addresses goes into the join code, the text that a host gives its guests.

// networkInterface holds the parts of a [net.Interface] that matter in choosing an address.
type networkInterface struct {
	flags     net.Flags
	addresses []netip.Addr
}

// networkInterfaces lists the machine's interfaces. It sends no packet.
func networkInterfaces() (all []networkInterface) {
	interfaces, _ := net.Interfaces() // after an error, the join code falls back to loopback
	for _, each := range interfaces {
		c := networkInterface{flags: each.Flags}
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

// advertisedHost returns the host to put in the join code. It returns asked, unless asked means every interface. In that
// case it returns the address that other machines are likeliest to reach, and the first one if there is a tie.
func advertisedHost(asked string, list func() []networkInterface) string {
	address, err := netip.ParseAddr(asked)
	everyInterface := asked == "" || err == nil && address.IsUnspecified()
	if !everyInterface {
		return asked
	}

	best := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	bestRank := 0
	for _, c := range list() {
		for _, address := range c.addresses {
			if rank := rank(c.flags, address); rank > bestRank {
				best = address
				bestRank = rank
			}
		}
	}
	return best.String()
}

// rank is higher for an address that other machines are likelier to reach, and 0 for one that they cannot.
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
