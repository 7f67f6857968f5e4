/* Stands in for a binary of another machine: runs PROGRAM under EMULATOR, both given with -D.
 * A script could not pass on argv[0], which decides lsr's defaults.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if !defined EMULATOR || !defined PROGRAM
#define EMULATOR "/usr/bin/qemu-aarch64"
#define PROGRAM "target/aarch64-unknown-linux-musl/release/lsr"
#endif

int main(int argc, char **argv) {
    char *start[] = {EMULATOR, "-0", argv[0], PROGRAM};
    char **words = calloc(argc + 4, sizeof *words);
    if (!words) return 125;
    memcpy(words, start, sizeof start);
    memcpy(words + 4, argv + 1, argc * sizeof *words);
    execv(EMULATOR, words);
    perror(EMULATOR);
    free(words);
    return 125;
}
