package link

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"net"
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

// Code is a join code: everything that a guest needs to join a match. The fingerprint lets the guest verify the host's
// certificate, and the secret proves to the host that the guest was invited.
type Code struct {
	Address     string
	fingerprint fingerprint
	secret      wire.Secret
}

const (
	checkBytes = 3                                  // the length of the checksum
	alphabet   = "abcdefghijklmnopqrstuvwxyz234567" // base 32, in lower case
)

// lookalikes corrects digits that a person may type in place of similar letters. The alphabet has none of these digits.
var lookalikes = strings.NewReplacer("0", "o", "1", "l", "8", "b", "9", "g")

// key returns the part of the code after the slash: the fingerprint, the secret and a checksum. The checksum
// distinguishes a typing error from a stale code. It leaves out the address, which a player may change.
func (c Code) key() []byte {
	key := slices.Concat(c.fingerprint[:], c.secret[:])
	sum := sha256.Sum256(key)
	return append(key, sum[:checkBytes]...)
}

func (c Code) String() string {
	return c.Address + "/" + base32.NewEncoding(alphabet).EncodeToString(c.key())
}

// ParseCode reads a join code. It allows for what copying and pasting add:
// white space, quotes, capitals, and the label that the host prints.
func ParseCode(text string) (c Code, err error) {
	text = strings.Join(strings.Fields(text), "")
	text = strings.Trim(strings.ToLower(text), "\"'`")
	address, key, found := strings.Cut(strings.TrimPrefix(text, "joincode:"), "/")
	if !found {
		return c, errors.New("that is not a join code, which looks like 192.168.1.5:7777/ and 56 letters and digits")
	}

	host, port, err := net.SplitHostPort(address)
	number, _ := strconv.ParseUint(port, 10, 64) // out of range after an error
	if err != nil || host == "" || number < 1 || number > 65535 {
		return c, fmt.Errorf("the join code begins with %.80q, which is not a host and a port", address)
	}

	data, err := base32.NewEncoding(alphabet).DecodeString(lookalikes.Replace(key))
	c.Address = address
	used := copy(c.fingerprint[:], data)
	copy(c.secret[:], data[used:])
	if err != nil || !bytes.Equal(data, c.key()) {
		return Code{}, errors.New("the join code is incomplete or mistyped")
	}
	return c, nil
}
