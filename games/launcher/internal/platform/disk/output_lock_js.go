package disk

import "os"

// Under Node, Go can neither lock a file nor open one without blocking.

const nonblocking = 0

func tryLock(*os.File, bool) bool { return true }

func unlock(*os.File) {}
