/* Threads that help with a pass. Each begins on its own part of the range, which its cache may still hold from
 * the last pass, and then takes pieces of the others'. The caller never waits for one that has not joined in.
 */
#include <pythread.h>

#ifdef _MSC_VER
#include <intrin.h>
#define peek(at) _InterlockedOr(at, 0)
#define add(at, amount) _InterlockedExchangeAdd(at, amount)
#define swap(at, value) _InterlockedExchange(at, value)
#else
#define peek(at) __atomic_load_n(at, __ATOMIC_SEQ_CST)
#define add(at, amount) __atomic_fetch_add(at, amount, __ATOMIC_SEQ_CST)
#define swap(at, value) __atomic_exchange_n(at, value, __ATOMIC_SEQ_CST)
#endif

#ifdef _WIN32
__declspec(dllimport) int __stdcall SwitchToThread(void);
#define give_way() SwitchToThread()
#else
#include <sched.h>
#define give_way() sched_yield()
#endif

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <emmintrin.h>
#define relax() _mm_pause()
#define PAUSES 16
#else
#define relax() (void)0
#define PAUSES 1
#endif

#define MOST_HANDS 16 /* MAX_THREADS */
#define PATIENCE 300 /* turns that a helper waits for the next pass before it sleeps: some 0.3 ms */

typedef void (*Work)(PyObject *, long long, long long, long long);

static struct {
    long next, end, asleep; /* its part, in pieces */
    PyThread_type_lock alarm;
    char apart[128]; /* no two share a line of the cache */
} hands[MOST_HANDS];

static struct {
    Work work;
    PyObject *subject;
    long long count, piece;
    long hands, number, open, inside, helpers, ending;
} pass;

/* A pause leaves the core to its other hardware thread, and giving way leaves it to other programs. */
static void wait_a_little(unsigned turn) {
    if (turn % PAUSES) relax();
    else give_way();
}

static void take_pieces(long own) {
    for (long i = 0; i < pass.hands; i++) {
        long whose = (own + i) % pass.hands, piece;
        while ((piece = add(&hands[whose].next, 1)) < hands[whose].end) {
            long long first = piece * pass.piece, end = first + pass.piece;
            pass.work(pass.subject, first, end < pass.count ? end : pass.count, own);
        }
    }
}

static void await_pass(long own, long last) {
    for (int turn = 1; turn < PATIENCE * PAUSES && peek(&pass.number) == last; turn++) wait_a_little(turn);
    if (peek(&pass.number) != last) return;
    swap(&hands[own].asleep, 1);
    if (peek(&pass.number) == last || !swap(&hands[own].asleep, 0))
        PyThread_acquire_lock(hands[own].alarm, WAIT_LOCK);
}

static void help(void *number) {
    long own = (long)(size_t)number;
    for (;;) {
        long last = peek(&pass.number);
        if (peek(&pass.ending)) break;
        add(&pass.inside, 1);
        if (peek(&pass.open)) take_pieces(own);
        add(&pass.inside, -1);
        await_pass(own, last);
    }
    add(&pass.helpers, -1);
}

static void wake_all(long count) {
    add(&pass.number, 1);
    for (long i = 1; i < count; i++)
        if (swap(&hands[i].asleep, 0)) PyThread_release_lock(hands[i].alarm);
}

/* Returns how many there are, with the caller: fewer, if the system gives no more. */
static long hire(long wanted) {
    long own;
    while ((own = peek(&pass.helpers) + 1) < wanted) {
        if (!hands[own].alarm) {
            if (!(hands[own].alarm = PyThread_allocate_lock())) break;
            PyThread_acquire_lock(hands[own].alarm, WAIT_LOCK);
        }
        if (PyThread_start_new_thread(help, (void *)(size_t)own) == (unsigned long)-1) break;
        add(&pass.helpers, 1);
    }
    return own;
}

static int are_awake(void) { return peek(&pass.helpers) && !peek(&hands[1].asleep); }

static void dismiss(void) {
    swap(&pass.ending, 1);
    wake_all(MOST_HANDS);
    while (peek(&pass.helpers)) give_way();
    swap(&pass.ending, 0);
}

static void run_pass(Work work, PyObject *subject, long long count, long long piece, long threads) {
    long long pieces = (count + piece - 1) / piece;
    pass.work = work, pass.subject = subject, pass.count = count, pass.piece = piece, pass.hands = threads;
    for (long i = 0; i < threads; i++) {
        hands[i].next = (long)(pieces * i / threads);
        hands[i].end = (long)(pieces * (i + 1) / threads);
    }
    swap(&pass.open, 1);
    wake_all(threads);
    take_pieces(0);
    swap(&pass.open, 0);
    for (unsigned turn = 1; peek(&pass.inside); turn++) wait_a_little(turn);
}
