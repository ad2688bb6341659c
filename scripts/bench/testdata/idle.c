/* A bot that answers every line with no commands. */
#include <string.h>
#include <unistd.h>

int main(void) {
    static char input[1 << 16];
    static const char reply[] = "\0\0\0\2[]";
    ssize_t size;
    while ((size = read(0, input, sizeof input)) > 0) {
        for (char *at = input; (at = memchr(at, '\n', (size_t)(input + size - at))); at++) {
            if (write(1, reply, sizeof reply - 1) < 0) return 1;
        }
    }
    return 0;
}
