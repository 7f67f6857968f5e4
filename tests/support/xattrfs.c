/* A FUSE file system that answers queries about extended attributes as it is told to.
 *
 *   gcc xattrfs.c -o xattrfs $(pkg-config --cflags --libs fuse3)
 *   ./xattrfs MOUNTPOINT LIST OTHERS [NAME ANSWER]...
 *
 * LIST is the answer to listxattr, and OTHERS the answer to getxattr for a name that is not given.
 * An answer is bytes in hexadecimal, or a negated errno. The server stays in the foreground.
 *
 * It holds small/ and large/, which have no attributes themselves. In each are the directory `dir`,
 * the link `link`, and files named f00000 and so on. All of those give the same answers.
 */
#define FUSE_USE_VERSION 31
#include <errno.h>
#include <fuse.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL_FILES = 2, LARGE_FILES = 100 };

static const char *list_answer, *other_answer;
static char **named_answers;

static int is_entry(const char *path) { return strrchr(path, '/') != path; }

static mode_t mode_of(const char *path) {
    const char *name = strrchr(path, '/') + 1;
    if (!is_entry(path) || !strcmp(name, "dir")) return S_IFDIR | 0755;
    return strcmp(name, "link") ? S_IFREG | 0640 : S_IFLNK | 0777;
}

/* Without any room, the caller asks for the length alone. */
static int give(const char *answer, char *to, size_t room) {
    if (*answer == '-') return atoi(answer);
    size_t length = strlen(answer) / 2;
    if (room && room < length) return -ERANGE;
    for (size_t i = 0; room && i < length; i++) {
        const char digits[] = {answer[2 * i], answer[2 * i + 1], 0};
        to[i] = (char)strtol(digits, NULL, 16);
    }
    return (int)length;
}

static int on_getattr(const char *path, struct stat *status, struct fuse_file_info *file) {
    *status = (struct stat){.st_nlink = 1, .st_mtime = 1000000000, .st_mode = mode_of(path)};
    return 0;
}

/* Without this, the kernel would stop asking, and entering a directory would need no server. */
static int on_access(const char *path, int wanted) { return 0; }

static int on_readlink(const char *path, char *target, size_t room) {
    snprintf(target, room, "f00000");
    return 0;
}

static int on_readdir(const char *path, void *out, fuse_fill_dir_t fill, off_t offset,
                      struct fuse_file_info *file, enum fuse_readdir_flags flags) {
    if (is_entry(path)) return 0;
    if (!strcmp(path, "/")) return fill(out, "small", NULL, 0, 0) || fill(out, "large", NULL, 0, 0);
    fill(out, "dir", &(struct stat){.st_mode = S_IFDIR}, 0, 0);
    for (int i = 0; i < (strcmp(path, "/large") ? SMALL_FILES : LARGE_FILES); i++) {
        char name[16];
        snprintf(name, sizeof name, "f%05d", i);
        fill(out, name, &(struct stat){.st_mode = S_IFREG}, 0, 0);
    }
    return fill(out, "link", &(struct stat){.st_mode = S_IFLNK}, 0, 0);
}

static int on_getxattr(const char *path, const char *name, char *value, size_t room) {
    if (!is_entry(path)) return -ENODATA;
    for (char **pair = named_answers; *pair; pair += 2)
        if (!strcmp(pair[0], name)) return give(pair[1], value, room);
    return give(other_answer, value, room);
}

static int on_listxattr(const char *path, char *names, size_t room) {
    return is_entry(path) ? give(list_answer, names, room) : 0;
}

int main(int argc, char **argv) {
    static const struct fuse_operations operations = {
        .getattr = on_getattr,
        .access = on_access,
        .readlink = on_readlink,
        .readdir = on_readdir,
        .getxattr = on_getxattr,
        .listxattr = on_listxattr,
    };
    if (argc < 4 || argc % 2) {
        fputs("usage: xattrfs MOUNTPOINT LIST OTHERS [NAME ANSWER]...\n", stderr);
        return 2;
    }
    list_answer = argv[2];
    other_answer = argv[3];
    named_answers = argv + 4;
    char *args[] = {argv[0], "-f", argv[1]};
    return fuse_main(3, args, &operations, NULL);
}
