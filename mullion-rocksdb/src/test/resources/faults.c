/* Preloaded into a process, makes its file system fail in the way that the variable FAULT names. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int is(const char *fault) {
    const char *chosen = getenv("FAULT");
    return chosen != NULL && strcmp(chosen, fault) == 0;
}

static int fail(int error) {
    errno = error;
    return -1;
}

static int is_table(int fd) {
    char link[64], name[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    return readlink(link, name, sizeof name - 1) > 0 && strstr(name, ".sst") != NULL;
}

int fsync(int fd) {
    struct stat status;
    if (fstat(fd, &status) == 0 && S_ISDIR(status.st_mode)) {
        if (is("folder-sync-EINVAL")) return fail(EINVAL);
        if (is("folder-sync-EIO")) return fail(EIO);
    }
    return ((int (*)(int)) dlsym(RTLD_NEXT, "fsync"))(fd);
}

int link(const char *from, const char *to) {
    if (is("link-EPERM")) return fail(EPERM);
    if (is("link-ENOTSUP")) return fail(ENOTSUP);
    if (is("link-EXDEV")) return fail(EXDEV);
    return ((int (*)(const char *, const char *)) dlsym(RTLD_NEXT, "link"))(from, to);
}

ssize_t write(int fd, const void *bytes, size_t count) {
    if (is("table-write-ENOSPC") && is_table(fd)) return fail(ENOSPC);
    if (is("table-write-EIO") && is_table(fd)) return fail(EIO);
    return ((ssize_t (*)(int, const void *, size_t)) dlsym(RTLD_NEXT, "write"))(fd, bytes, count);
}
