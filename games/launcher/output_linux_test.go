package launcher

import "testing"

func TestFullDiskIsAFailure(t *testing.T) {
	for _, name := range []string{"-cpuprofile", "-memprofile", "-trace"} {
		run := runTiny(t, "-headless", "-seed", "1", name, "/dev/full")
		run.refused(1, name+": cannot write /dev/full: no space left on device")
	}
}
