// Plays Unity's part for the Windows library: guest.exe LIBRARY NOTICE...
// It answers the first job with 42. In the second it starts a child that inherits all it can, and hangs.
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

#include "unity_mcp_native.h"

#define CALL(name) ((__typeof__(name) *)(void (*)(void))GetProcAddress(library, #name))

static HMODULE library;

static void take_job(void) {
    NativeBuffer job = {0};
    while (job.length == 0) {
        Sleep(5);
        CALL(umcp_tick)(0, 0);
        CALL(umcp_take)(&job);
    }
    CALL(umcp_free)(job);
}

int main(int count, char **arguments) {
    if (count == 1) Sleep(INFINITE);
    library = LoadLibraryA(arguments[1]);
    if (!library || CALL(umcp_abi_version)(ABI_VERSION) != ABI_VERSION) {
        printf("cannot load the library: error %lu\n", GetLastError());
        return 1;
    }
    for (int index = 2; index < count; index++) {
        CALL(umcp_notify)((const uint8_t *)arguments[index], strlen(arguments[index]));
    }
    take_job();
    CALL(umcp_finish)(1, (const uint8_t *)"42", 2, NULL, 0);

    take_job();
    STARTUPINFOA start = {.cb = sizeof start};
    PROCESS_INFORMATION child;
    if (!CreateProcessA(arguments[0], NULL, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) return 1;
    printf("child started\n");
    fflush(stdout);
    Sleep(INFINITE);
}
