// Starts and resets core 1, as section 2.8.2 of the RP2040's datasheet describes.
#include "registers.h"

// The boot ROM answers within a microsecond or two.
enum { PATIENCE_US = 1000 };
enum { NO_ANSWER = 2 };

static uint32_t receive(void) {
    for (uint32_t started = now_us();;) {
        // Before the look, since an interrupt between the two may outlast our patience.
        bool is_last_look = now_us() - started > PATIENCE_US;
        if (FIFO->status & FIFO_VLD) {
            return FIFO->read;
        }
        if (is_last_look) {
            return NO_ANSWER;
        }
    }
}

static void drain(void) {
    for (int32_t i = 0; i < FIFO_WORDS && FIFO->status & FIFO_VLD; i++) {
        (void)FIFO->read;
    }
}

// MicroPython has a handler for the FIFO, which would take the answers.
static uint32_t take_fifo(void) {
    uint32_t enabled = NVIC_ISER & 1 << SIO_IRQ_PROC0;
    NVIC_ICER = 1 << SIO_IRQ_PROC0;
    drain();
    return enabled;
}

static void return_fifo(uint32_t enabled) {
    drain();
    FIFO->status = 0;
    NVIC_ICPR = 1 << SIO_IRQ_PROC0;
    NVIC_ISER = enabled;
}

// There is no reset first, so a core that runs somebody's thread goes on with that, and does not answer.
bool sl_second_core_start(void (*entry)(void), void *stack_top) {
    const uint32_t words[] = {0, 0, 1, (uintptr_t)VECTORS, (uintptr_t)stack_top, (uintptr_t)entry};
    uint32_t enabled = take_fifo();
    bool answers = true;
    for (uint32_t i = 0; i < sizeof words / sizeof *words && answers; i++) {
        answers = FIFO->status & FIFO_RDY;
        if (answers) {
            FIFO->write = words[i];
            send_event();
            answers = receive() == words[i];
        }
    }
    return_fifo(enabled);
    return answers;
}

void sl_second_core_stop(void) {
    uint32_t enabled = take_fifo();
    ATOMIC_SET(PSM_FRCE_OFF) = PSM_PROC1;
    while (!(PSM_FRCE_OFF & PSM_PROC1)) {
    }
    ATOMIC_CLEAR(PSM_FRCE_OFF) = PSM_PROC1;
    // The boot ROM says that it is back.
    receive();
    return_fifo(enabled);
}
