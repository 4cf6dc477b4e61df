package process

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func describe(id int) (p info, alive bool) {
	all, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		return info{}, true // not knowing is no reason to stop
	}
	defer func() { _ = windows.CloseHandle(all) }() // it was only read

	var entry windows.ProcessEntry32
	entry.Size = uint32(unsafe.Sizeof(entry))
	for err = windows.Process32First(all, &entry); err == nil; err = windows.Process32Next(all, &entry) {
		if int(entry.ProcessID) == id {
			return info{parent: int(entry.ParentProcessID), name: windows.UTF16ToString(entry.ExeFile[:])}, true
		}
	}
	return info{}, false
}
