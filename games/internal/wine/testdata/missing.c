// This is built as bcryptprimitives.dll, which a Go program loads as it starts.
// It supplies the two parts of Windows 10 that Go needs and Wine 8 lacks.
#include <winsock2.h>
#include <windows.h>
#include <string.h>

BOOLEAN NTAPI SystemFunction036(void *data, ULONG size);

// ProcessPrng is the runtime's source of random numbers.
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return SystemFunction036(data, (ULONG)size); }

// SIO_UDP_NETRESET turns off a UDP socket's reports of unreachable networks. Package net cannot listen if that
// is refused. Wine makes no such reports, so it is enough to agree.
#define UDP_NETRESET _WSAIOW(IOC_VENDOR, 15)

static int WSAAPI agreeable_ioctl(SOCKET socket, DWORD code, void *in, DWORD in_size, void *out, DWORD out_size,
		DWORD *written, WSAOVERLAPPED *overlapped, LPWSAOVERLAPPED_COMPLETION_ROUTINE done) {
	if (code == UDP_NETRESET) {
		*written = 0;
		return 0;
	}
	return WSAIoctl(socket, code, in, in_size, out, out_size, written, overlapped, done);
}

// jump_above returns new code that jumps to a function. It lies just above a module, whose exports are offsets of 32 bits.
static BYTE *jump_above(BYTE *module, void *function) {
	static const BYTE jump[] = {0xff, 0x25, 0, 0, 0, 0}; // to the address that follows
	for (DWORD offset = 0; offset < 1 << 30; offset += 1 << 16) {
		BYTE *code = VirtualAlloc(module + offset, 4096, MEM_RESERVE | MEM_COMMIT, PAGE_EXECUTE_READWRITE);
		if (code) {
			memcpy(code, jump, sizeof jump);
			memcpy(code + sizeof jump, &function, sizeof function);
			return code;
		}
	}
	return NULL;
}

// replace_export makes this process find another function under one of a module's names.
static BOOL replace_export(BYTE *module, const char *name, void *function) {
	IMAGE_NT_HEADERS *headers = (void *)(module + ((IMAGE_DOS_HEADER *)module)->e_lfanew);
	IMAGE_EXPORT_DIRECTORY *exports = (void *)(module + headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress);
	DWORD *offsets = (void *)(module + exports->AddressOfFunctions);
	BYTE *original = (BYTE *)GetProcAddress((HMODULE)module, name);
	BYTE *replacement = jump_above(module, function);
	for (DWORD i = 0; replacement && i < exports->NumberOfFunctions; i++) {
		DWORD old_protection;
		if (module + offsets[i] == original && VirtualProtect(&offsets[i], sizeof *offsets, PAGE_READWRITE, &old_protection)) {
			offsets[i] = replacement - module;
			return TRUE;
		}
	}
	return FALSE;
}

BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *reserved) {
	return reason != DLL_PROCESS_ATTACH || replace_export((BYTE *)GetModuleHandleA("ws2_32.dll"), "WSAIoctl", agreeable_ioctl);
}
