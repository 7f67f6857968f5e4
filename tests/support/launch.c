/* Starts a program under conditions that safe Rust cannot arrange for a child.
 *
 *   launch [CONDITION...] -- PROGRAM ARGV0 [ARGUMENT...]
 *
 * Conditions apply from left to right, to this process alone:
 *   limit RESOURCE N     as, fsize, memlock, nofile, nproc or stack
 *   filter CALL ANSWER   a seccomp filter: eperm, enosys, einval, eio, enomem, trap, kill,
 *                        or nothing, which is success without effect
 *   old-fstatat          a filter that refuses the flags which came with statx
 *   ignore SIGNAL        pipe or xfsz
 *   close FD             nonblocking FD       append FD PATH       merge-stderr
 *   nobody               root is exempt from permissions and some limits; others stay as they are
 *   bind SOURCE TARGET   in a private mount namespace
 *   overlay LAYERS TARGET  likewise: a read-only overlay of directories, the top one first, joined by colons
 *   await PATH           goes on only once that file exists
 *   chroot DIRECTORY     deleted-cwd          controlling-terminal        one-processor
 *   own-group            a process group, as a shell gives each job
 *
 * SIGINT gets its default action, although a suite that runs in the background inherits SIG_IGN.
 * The status is 125 if a condition cannot be arranged.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

struct word {
    const char *name;
    unsigned value;
};

static const struct word words[] = {
    {"as", RLIMIT_AS},
    {"fsize", RLIMIT_FSIZE},
    {"memlock", RLIMIT_MEMLOCK},
    {"nofile", RLIMIT_NOFILE},
    {"nproc", RLIMIT_NPROC},
    {"stack", RLIMIT_STACK},
    {"pipe", SIGPIPE},
    {"xfsz", SIGXFSZ},
    {"acct", SYS_acct},
    {"getdents64", SYS_getdents64},
    {"statx", SYS_statx},
    {"io_uring_setup", SYS_io_uring_setup},
    {"io_uring_enter", SYS_io_uring_enter},
    {"io_uring_register", SYS_io_uring_register},
    {"nothing", SECCOMP_RET_ERRNO},
    {"eperm", SECCOMP_RET_ERRNO | EPERM},
    {"enosys", SECCOMP_RET_ERRNO | ENOSYS},
    {"einval", SECCOMP_RET_ERRNO | EINVAL},
    {"eio", SECCOMP_RET_ERRNO | EIO},
    {"enomem", SECCOMP_RET_ERRNO | ENOMEM},
    {"trap", SECCOMP_RET_TRAP},
    {"kill", SECCOMP_RET_KILL_PROCESS},
};

static void fail(const char *what) {
    fprintf(stderr, "launch: %s: %s\n", what, strerror(errno));
    exit(125);
}

static unsigned value(const char *name) {
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (!strcmp(words[i].name, name)) return words[i].value;
    errno = EINVAL;
    fail(name);
    return 0;
}

static int limit(int resource, rlim_t most) {
    return setrlimit(resource, &(struct rlimit){most, most});
}

static int install(struct sock_filter *steps, unsigned short count) {
    struct sock_fprog program = {count, steps};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

#ifndef SYS_newfstatat
#define SYS_newfstatat SYS_fstatat64
#endif

static int refuse_newer_flags(void) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_newfstatat, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[3])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, ~(AT_SYMLINK_NOFOLLOW | AT_NO_AUTOMOUNT | AT_EMPTY_PATH), 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EINVAL),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    return install(steps, sizeof steps / sizeof *steps);
}

static int filter(unsigned call, unsigned answer) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, answer),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    return install(steps, sizeof steps / sizeof *steps);
}

static int detach_mounts(void) {
    return unshare(CLONE_NEWNS) || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL);
}

static int overlay(const char *layers, const char *target) {
    char options[4096];
    snprintf(options, sizeof options, "lowerdir=%s", layers);
    return mount("overlay", target, "overlay", MS_RDONLY, options);
}

static int keep_to_one_processor(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    return sched_setaffinity(0, sizeof one, &one);
}

static int await(const char *path) {
    while (access(path, F_OK)) {
        if (errno != ENOENT) return -1;
        usleep(10000);
    }
    return 0;
}

/* Returns the number of words used. */
static int arrange(char **at) {
#define CONDITION(name, operands, failed) \
    if (!strcmp(*at, name)) { \
        if (failed) fail(name); \
        return 1 + operands; \
    }
    CONDITION("limit", 2, limit(value(at[1]), strtoull(at[2], NULL, 10)))
    CONDITION("filter", 2, filter(value(at[1]), value(at[2])))
    CONDITION("old-fstatat", 0, refuse_newer_flags())
    CONDITION("ignore", 1, signal(value(at[1]), SIG_IGN) == SIG_ERR)
    CONDITION("close", 1, close(atoi(at[1])))
    CONDITION("nonblocking", 1, fcntl(atoi(at[1]), F_SETFL, O_NONBLOCK))
    CONDITION("append", 2, dup2(open(at[2], O_WRONLY | O_APPEND | O_CLOEXEC), atoi(at[1])) < 0)
    CONDITION("merge-stderr", 0, dup2(1, 2) < 0)
    CONDITION("nobody", 0, !geteuid() && (setgroups(0, NULL) || setgid(65534) || setuid(65534)))
    CONDITION("bind", 2, detach_mounts() || mount(at[1], at[2], NULL, MS_BIND, NULL))
    CONDITION("overlay", 2, detach_mounts() || overlay(at[1], at[2]))
    CONDITION("await", 1, await(at[1]))
    CONDITION("chroot", 1, chroot(at[1]) || chdir("/"))
    CONDITION("deleted-cwd", 0, mkdir("doomed", 0755) || chdir("doomed") || rmdir("../doomed"))
    CONDITION("controlling-terminal", 0, setsid() < 0 || ioctl(1, TIOCSCTTY, 0))
    CONDITION("own-group", 0, setpgid(0, 0))
    CONDITION("one-processor", 0, keep_to_one_processor())
    errno = EINVAL;
    fail(*at);
    return 0;
}

int main(int argc, char **argv) {
    int end = 1;
    while (end < argc && strcmp(argv[end], "--")) end++;
    if (end + 2 >= argc) return fputs("usage: launch [CONDITION...] -- PROGRAM ARGV0 ...\n", stderr), 125;

    /* Opened first, because its path may be out of reach afterwards. */
    int program = open(argv[end + 1], O_RDONLY | O_CLOEXEC);
    if (program < 0) fail(argv[end + 1]);
    signal(SIGINT, SIG_DFL);
    limit(RLIMIT_CORE, 0);
    for (int i = 1; i < end;) i += arrange(argv + i);
    syscall(SYS_execveat, program, "", argv + end + 2, environ, AT_EMPTY_PATH);
    fail(argv[end + 1]);
}
