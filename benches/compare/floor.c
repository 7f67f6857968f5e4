// The kernel's share of a listing: it makes the calls that lsr needs, in the way that lsr makes
// them, and neither keeps, sorts nor prints the answers.
//
//   floor status DIRECTORY      each entry's status, through one ring
//   floor long DIRECTORY        also its ACL, and the text of each link
//   floor colour DIRECTORY      also the status of each link's target
//   floor tree DIRECTORY        the names in a tree, on a thread for each processor
//   floor long-tree DIRECTORY   also each entry's status, and its attributes or its link's text
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <liburing.h>
#include <linux/stat.h>
#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { BLOCK = 32 << 10, SUBMISSIONS = 512, DEPTH = 8192, FIRST_SUBMISSION = 128, MOST_PER_ENTRY = 3 };
enum Work { STATUS, LONG, COLOUR };

static struct io_uring ring;
static unsigned in_flight;
static unsigned head_start;
static bool has_waited;

static void limit_workers(unsigned most) {
    unsigned limits[2] = {most, 0};
    io_uring_register_iowq_max_workers(&ring, limits);
}

static void start_one_worker_elsewhere(void) {
    cpu_set_t others;
    sched_getaffinity(0, sizeof others, &others);
    CPU_CLR(sched_getcpu(), &others);
    limit_workers(1);
    io_uring_register_iowq_aff(&ring, sizeof others, &others);
}

static void take_completions(void) {
    unsigned ready = io_uring_cq_ready(&ring);
    io_uring_cq_advance(&ring, ready);
    in_flight -= ready;
}

static void submit_and_take_ready(void) {
    struct __kernel_timespec no_time = {0};
    struct io_uring_cqe *first;
    io_uring_submit_and_wait_timeout(&ring, &first, in_flight, &no_time, NULL);
    take_completions();
}

static void await_completions(unsigned count) {
    if (!has_waited) {
        has_waited = true;
        io_uring_unregister_iowq_aff(&ring);
        limit_workers(2);
        io_uring_submit(&ring);
        limit_workers(8);
    }
    if (io_uring_submit_and_wait(&ring, count) < 0) exit(1);
    take_completions();
}

static void make_room(void) {
    unsigned queued = io_uring_sq_ready(&ring);
    if (in_flight + MOST_PER_ENTRY > DEPTH) {
        await_completions(SUBMISSIONS);
    } else if (queued + MOST_PER_ENTRY > SUBMISSIONS) {
        submit_and_take_ready();
    } else if (!has_waited && queued >= FIRST_SUBMISSION && queued >= head_start / 2) {
        if (head_start == 0) {
            start_one_worker_elsewhere();
            io_uring_submit(&ring);
        } else {
            submit_and_take_ready();
        }
        head_start += queued;
    }
}

static struct io_uring_sqe *next_request(void) {
    in_flight++;
    return io_uring_get_sqe(&ring);
}

static void examine(const struct dirent *entry, enum Work work) {
    // Nobody reads these, so requests that are in flight can share them.
    static struct statx statuses[16];
    struct statx *status = &statuses[in_flight % 16];
    const char *name = entry->d_name;
    make_room();
    io_uring_prep_statx(next_request(), AT_FDCWD, name, AT_SYMLINK_NOFOLLOW, STATX_BASIC_STATS, status);
    if (work == STATUS) return;
    if (entry->d_type == DT_LNK) {
        char text[256];
        syscall(SYS_readlinkat, AT_FDCWD, name, text, sizeof text);
        if (work == COLOUR) io_uring_prep_statx(next_request(), AT_FDCWD, name, 0, STATX_MODE, status);
        return;
    }
    io_uring_prep_getxattr(next_request(), "system.posix_acl_access", NULL, name, 0);
    if (entry->d_type == DT_DIR)
        io_uring_prep_getxattr(next_request(), "system.posix_acl_default", NULL, name, 0);
}

static int through_ring(enum Work work) {
    static _Alignas(struct dirent) char block[BLOCK];
    struct io_uring_params settings = {
        .cq_entries = DEPTH,
        .flags = IORING_SETUP_CQSIZE | IORING_SETUP_SUBMIT_ALL | IORING_SETUP_COOP_TASKRUN |
                 IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN,
    };
    int directory = open(".", O_RDONLY | O_DIRECTORY);
    if (io_uring_queue_init_params(SUBMISSIONS, &ring, &settings)) return 1;
    // Each block is read into a buffer of its own, since queued requests point into the last.
    char *buffer = block;
    for (long size = BLOCK / 8, length; (length = syscall(SYS_getdents64, directory, buffer, size)) > 0;) {
        for (long place = 0; place < length;) {
            const struct dirent *entry = (void *)(buffer + place);
            examine(entry, work);
            place += entry->d_reclen;
        }
        size = size < BLOCK ? 2 * size : size;
        buffer = malloc(size);
        if (!buffer) return 1;
    }
    while (in_flight > 0) await_completions(in_flight > 64 ? in_flight / 2 : in_flight);
    return 0;
}

enum { MOST_WAITING = 1 << 16, LONGEST_PATH = 4096 };

static pthread_spinlock_t lock;
static char *waiting[MOST_WAITING];
static int waiting_count;
// The directories that are waiting or being read.
static int unfinished;
static bool examines_entries;

static void add_directory(char *path) {
    pthread_spin_lock(&lock);
    if (waiting_count == MOST_WAITING) exit(1);
    waiting[waiting_count++] = path;
    unfinished++;
    pthread_spin_unlock(&lock);
}

// Paths are cut from large blocks and never freed, because musl's malloc is slow.
static char *join(const char *parent, const char *name) {
    static _Thread_local char *space;
    static _Thread_local size_t room;
    size_t length = strlen(parent) + strlen(name) + 2;
    if (room < length) space = malloc(room = 1 << 20);
    if (!space || length > LONGEST_PATH) exit(1);
    char *path = space;
    stpcpy(stpcpy(stpcpy(path, parent), "/"), name);
    space += length;
    room -= length;
    return path;
}

static void examine_in(int directory, const struct dirent *entry) {
    // It came with Linux 6.13.
    enum { LISTXATTRAT = 465 };
    struct statx status;
    syscall(SYS_statx, directory, entry->d_name, AT_SYMLINK_NOFOLLOW, STATX_BASIC_STATS, &status);
    if (entry->d_type == DT_LNK) {
        char text[256];
        syscall(SYS_readlinkat, directory, entry->d_name, text, sizeof text);
    } else if (syscall(LISTXATTRAT, directory, entry->d_name, AT_SYMLINK_NOFOLLOW, NULL, 0) < 0) {
        exit(1);
    }
}

static void visit(const char *path) {
    // On ext4 this position follows the last name, which saves asking again.
    const off_t end_of_hashes = 0x7fffffffffffffff;
    _Alignas(struct dirent) char block[BLOCK];
    struct statx status;
    int directory = open(path, O_RDONLY | O_DIRECTORY);
    // A listing needs each directory's identity, to notice a loop.
    syscall(SYS_statx, directory, "", AT_EMPTY_PATH, STATX_INO, &status);
    off_t position = 0;
    for (long length; position != end_of_hashes && (length = syscall(SYS_getdents64, directory, block, BLOCK)) > 0;) {
        for (long place = 0; place < length;) {
            const struct dirent *entry = (void *)(block + place);
            bool is_shown = entry->d_name[0] != '.';
            if (is_shown && examines_entries) examine_in(directory, entry);
            if (is_shown && entry->d_type == DT_DIR) add_directory(join(path, entry->d_name));
            place += entry->d_reclen;
            position = entry->d_off;
        }
    }
    close(directory);
}

static void *visit_all(void *processor) {
    cpu_set_t own;
    CPU_ZERO(&own);
    CPU_SET((size_t)processor, &own);
    sched_setaffinity(0, sizeof own, &own);
    for (const char *path = NULL;;) {
        pthread_spin_lock(&lock);
        unfinished -= path != NULL;
        bool is_done = unfinished == 0;
        path = waiting_count > 0 ? waiting[--waiting_count] : NULL;
        pthread_spin_unlock(&lock);
        if (is_done) _exit(0);
        if (path) visit(path);
        else sched_yield();
    }
}

static int walk_tree(char *root) {
    size_t own = sched_getcpu();
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    pthread_spin_init(&lock, 0);
    add_directory(root);
    for (size_t processor = 0; processor < CPU_SETSIZE; processor++) {
        pthread_t thread;
        if (processor == own || !CPU_ISSET(processor, &allowed)) continue;
        if (pthread_create(&thread, NULL, visit_all, (void *)processor)) return 1;
        sched_yield();
    }
    visit_all((void *)own);
    return 0;
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    examines_entries = !strcmp(arguments[1], "long-tree");
    if (examines_entries || !strcmp(arguments[1], "tree")) return walk_tree(arguments[2]);
    if (chdir(arguments[2])) return 2;
    if (!strcmp(arguments[1], "status")) return through_ring(STATUS);
    if (!strcmp(arguments[1], "long")) return through_ring(LONG);
    return strcmp(arguments[1], "colour") ? 2 : through_ring(COLOUR);
}
