package process

import "golang.org/x/sys/unix"

// zombie is SZOMB, the state of a process that has ended, and waits for its parent to notice.
const zombie = 5

func describe(id int) (p info, alive bool) {
	found, err := unix.SysctlKinfoProc("kern.proc.pid", id)
	if err != nil {
		return info{}, false
	}
	p = info{parent: int(found.Eproc.Ppid), name: unix.ByteSliceToString(found.Proc.P_comm[:])}
	return p, found.Proc.P_stat != zombie
}
