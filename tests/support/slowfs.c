/* A read-only FUSE view of a directory in which every request takes a fixed extra
 * time and nothing is cached: a stand-in for NFS or SSHFS over a slow link.
 *
 *   gcc -O2 slowfs.c -o slowfs $(pkg-config --cflags --libs fuse3)   # needs libfuse3-dev
 *   SLOW_ROOT=/abs/dir SLOW_US=2000 ./slowfs MOUNTPOINT               # fusermount3 -u to end
 *
 * Faults, chosen by a file's name:
 *   hang*   its stat makes the file `hanging` in the root, and waits up to 20 seconds for `wake` there
 *   eio*    its stat fails with EIO
 *   stale*  its stat fails with ESTALE
 *   gone*   it is listed, then is not there
 *   torn*   a directory that yields the name `first`, then fails with EIO
 * SLOW_NO_DTYPE=1 reports every entry as DT_UNKNOWN, as some network file systems do.
 */
#define FUSE_USE_VERSION 312
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fuse.h>
#include <fuse_lowlevel.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

static const char *root;
static int delay_us, hide_types;

#define ROUND_TRIP(path) \
    char real[PATH_MAX]; \
    snprintf(real, sizeof real, "%s%s", root, path); \
    usleep(delay_us)

static int named(const char *path, const char *prefix) {
    return !strncmp(strrchr(path, '/') + 1, prefix, strlen(prefix));
}

static void hang(void) {
    int directory = open(root, O_DIRECTORY);
    close(openat(directory, "hanging", O_CREAT, 0644));
    for (int i = 0; i < 2000 && faccessat(directory, "wake", F_OK, 0); i++) usleep(10000);
    close(directory);
}

static int slow_getattr(const char *path, struct stat *st, struct fuse_file_info *file) {
    ROUND_TRIP(path);
    if (named(path, "hang")) hang();
    if (named(path, "eio")) return -EIO;
    if (named(path, "stale")) return -ESTALE;
    if (named(path, "gone")) return -ENOENT;
    return lstat(real, st) ? -errno : 0;
}

static int slow_readlink(const char *path, char *target, size_t size) {
    ROUND_TRIP(path);
    ssize_t length = readlink(real, target, size - 1);
    if (length < 0) return -errno;
    target[length] = 0;
    return 0;
}

static int slow_readdir(const char *path, void *out, fuse_fill_dir_t fill, off_t offset,
                        struct fuse_file_info *file, enum fuse_readdir_flags flags) {
    ROUND_TRIP(path);
    if (named(path, "torn")) {
        struct stat st = {.st_ino = 1, .st_mode = S_IFREG};
        return offset ? -EIO : fill(out, "first", &st, 1, 0);
    }
    DIR *dir = opendir(real);
    if (!dir) return -errno;
    for (struct dirent *entry; (entry = readdir(dir));) {
        struct stat st = {.st_ino = entry->d_ino, .st_mode = hide_types ? 0 : DTTOIF(entry->d_type)};
        fill(out, entry->d_name, &st, 0, 0);
    }
    closedir(dir);
    return 0;
}

static int slow_getxattr(const char *path, const char *name, char *value, size_t size) {
    ROUND_TRIP(path);
    ssize_t length = lgetxattr(real, name, value, size);
    return length < 0 ? -errno : length;
}

static int slow_listxattr(const char *path, char *list, size_t size) {
    ROUND_TRIP(path);
    ssize_t length = llistxattr(real, list, size);
    return length < 0 ? -errno : length;
}

static void *slow_init(struct fuse_conn_info *connection, struct fuse_config *config) {
    connection->want &= ~(FUSE_CAP_READDIRPLUS | FUSE_CAP_READDIRPLUS_AUTO);
    connection->want |= connection->capable & FUSE_CAP_PARALLEL_DIROPS;
    config->use_ino = 1;
    /* Long enough for one listing's lookups to be reused, short enough for no two runs to share. */
    config->entry_timeout = config->attr_timeout = 0.1;
    return NULL;
}

int main(int argc, char **argv) {
    static const struct fuse_operations operations = {
        .init = slow_init, .getattr = slow_getattr, .readlink = slow_readlink,
        .readdir = slow_readdir, .getxattr = slow_getxattr, .listxattr = slow_listxattr,
    };
    root = getenv("SLOW_ROOT");
    if (argc != 2 || !root) return fputs("usage: SLOW_ROOT=DIR [SLOW_US=N] slowfs MOUNTPOINT\n", stderr), 2;
    delay_us = getenv("SLOW_US") ? atoi(getenv("SLOW_US")) : 2000;
    hide_types = getenv("SLOW_NO_DTYPE") != NULL;
    char *args[] = {argv[0], argv[1], "-o", "ro,max_threads=256,max_idle_threads=256", "-o", "allow_other"};
    /* By default only root may open a mount to other users. */
    return fuse_main(geteuid() ? 4 : 6, args, &operations, NULL);
}
