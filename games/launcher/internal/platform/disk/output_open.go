//go:build !js

package disk

import "syscall"

// nonblocking is the flag with which opening a named pipe fails at once if nothing reads it.
const nonblocking = syscall.O_NONBLOCK
