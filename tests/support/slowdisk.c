/* A model of a disk's waits: one read-only FUSE file, to be put under a loop device with direct I/O.
 *
 *   cc -O2 slowdisk.c -o slowdisk $(pkg-config --cflags --libs fuse3)
 *   DISK_IMAGE=/abs/image DISK_MODEL=cloud ./slowdisk FILE    # mounts over FILE, which must exist
 *
 *   cloud     A network volume. A request takes 1 ms and moves 250 MB/s, and 64 can overlap.
 *   spinning  One head, which goes to the nearest request. It reads 150 MB/s, and passes over a short
 *             gap at that speed. Any other move takes from 3 ms, up to 11 ms across the whole disk.
 */
#define FUSE_USE_VERSION 312
#include <errno.h>
#include <fcntl.h>
#include <fuse.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

static int image, is_spinning;
static off_t image_size;
static sem_t cloud_slots;

/* A read that waits for the head. It is on the stack of its own thread. */
struct waiter {
    struct waiter *next;
    off_t offset;
    sem_t turn;
};

static pthread_mutex_t head_lock = PTHREAD_MUTEX_INITIALIZER;
static struct waiter *waiters;
static int head_is_busy;
static off_t head;

static void wait_for_cloud(size_t size) {
    sem_wait(&cloud_slots);
    usleep(1000 + size / 250);
    sem_post(&cloud_slots);
}

static void take_head(off_t offset) {
    struct waiter self = {.offset = offset};
    pthread_mutex_lock(&head_lock);
    sem_init(&self.turn, 0, !head_is_busy);
    if (head_is_busy) {
        self.next = waiters;
        /* cppcheck-suppress autoVariables ; pass_head_on unlinks it before this function returns */
        waiters = &self;
    }
    head_is_busy = 1;
    pthread_mutex_unlock(&head_lock);
    sem_wait(&self.turn);
}

static void pass_head_on(void) {
    pthread_mutex_lock(&head_lock);
    struct waiter **nearest = &waiters;
    for (struct waiter **link = &waiters; *link; link = &(*link)->next)
        if (llabs((*link)->offset - head) < llabs((*nearest)->offset - head)) nearest = link;
    struct waiter *chosen = *nearest;
    head_is_busy = chosen != NULL;
    if (chosen) {
        *nearest = chosen->next;
        sem_post(&chosen->turn);
    }
    pthread_mutex_unlock(&head_lock);
}

static void wait_for_head(off_t offset, size_t size) {
    take_head(offset);
    off_t gap = offset - head, seek_us = 3000 + 8000 * llabs(gap) / image_size;
    usleep((gap >= 0 && gap / 150 < seek_us ? gap / 150 : seek_us) + size / 150);
    head = offset + size;
    pass_head_on();
}

static int disk_read(const char *path, char *buffer, size_t size, off_t offset, struct fuse_file_info *file) {
    prctl(PR_SET_TIMERSLACK, 1);
    if (is_spinning) wait_for_head(offset, size);
    else wait_for_cloud(size);
    ssize_t length = pread(image, buffer, size, offset);
    return length < 0 ? -errno : length;
}

static int disk_getattr(const char *path, struct stat *status, struct fuse_file_info *file) {
    return fstat(image, status) ? -errno : 0;
}

static void *disk_init(struct fuse_conn_info *connection, struct fuse_config *config) {
    /* By default the kernel lets only twelve reads overlap. */
    connection->max_background = connection->congestion_threshold = 256;
    config->attr_timeout = 1e6;
    return NULL;
}

int main(int argc, char **argv) {
    static const struct fuse_operations operations = {.init = disk_init, .getattr = disk_getattr, .read = disk_read};
    const char *path = getenv("DISK_IMAGE"), *model = getenv("DISK_MODEL");
    if (argc != 2 || !path || !model || (image = open(path, O_RDONLY)) < 0) {
        fputs("usage: DISK_IMAGE=IMAGE DISK_MODEL=cloud|spinning slowdisk FILE\n", stderr);
        return 2;
    }
    image_size = lseek(image, 0, SEEK_END);
    is_spinning = !strcmp(model, "spinning");
    sem_init(&cloud_slots, 0, 64);
    char *arguments[] = {argv[0], argv[1], "-oro,max_threads=160"};
    return fuse_main(3, arguments, &operations, NULL);
}
