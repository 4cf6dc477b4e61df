// Print prints the fingerprint of its own build.
package main

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine/internal/fingerprint"
)

func main() { fmt.Print(fingerprint.Here()) }
