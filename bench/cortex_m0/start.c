/* Runs WORK on a painted stack, as a Linux process for qemu-arm, and writes out two words: its
 * answer, and the bytes of stack that it used. */
#include <stdint.h>

enum {
    STACK_WORDS = 4096,
    PAINT = 0x5ca1ab1e,
    SYS_EXIT = 1,
    SYS_WRITE = 4
};

uint32_t WORK(void);
uint32_t nothing(void);
void start(void);

uint32_t nothing(void)
{
    return 0;
}

static void system_call(uint32_t number, uint32_t first, const void *second, uint32_t third)
{
    register uint32_t r0 __asm__("r0") = first;
    register const void *r1 __asm__("r1") = second;
    register uint32_t r2 __asm__("r2") = third;
    register uint32_t r7 __asm__("r7") = number;

    __asm__ volatile("svc 0" : "+r"(r0) : "r"(r1), "r"(r2), "r"(r7) : "memory");
}

void start(void)
{
    uint32_t (*volatile work)(void) = WORK;
    volatile uint32_t *top;
    uint32_t report[2];

    __asm__ volatile("mov %0, sp" : "=r"(top));
    volatile uint32_t *deepest = top - STACK_WORDS;
    for (volatile uint32_t *word = deepest; word < top; word++)
        *word = PAINT;
    report[0] = work();
    while (deepest < top && *deepest == PAINT)
        deepest++;
    report[1] = (uint32_t)(top - deepest) * sizeof *top;
    system_call(SYS_WRITE, 1, report, sizeof report);
    system_call(SYS_EXIT, 0, 0, 0);
}
