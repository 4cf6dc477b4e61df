package process

import (
	"fmt"
	"os"
	"strings"
)

func describe(id int) (p info, alive bool) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", id))
	if err != nil {
		return info{}, false
	}
	// The line is "ID (NAME) STATE PARENT ...", and the name may hold anything.
	_, rest, _ := strings.Cut(string(stat), "(")
	end := strings.LastIndexByte(rest, ')')
	if end < 0 {
		return info{}, false
	}
	p.name = rest[:end]
	var state string
	_, err = fmt.Sscan(rest[end+1:], &state, &p.parent)
	return p, err == nil && state != "Z" // a zombie has ended, and waits for its parent to notice
}
