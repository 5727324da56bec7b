// The panel driver's calls, and the pace of the game.
#include "panel.h"
#include "calls.generated.h"
#include "game.h"
#include "micropython.h"

enum { IRQS = 1 << TIMER_IRQ_0 | 1 << TIMER_IRQ_1 | 1 << DMA_IRQ_1 };
// With what the speaker's interrupt leaves there. toolchain/firmware.ts has this too.
enum { WIRE_STACK_BYTES = 192 };
enum { CANARY = 0x5a17c0de, MOST_DROPS = 3, MOST_LATE_TICKS = 5 };
// A wait that is longer than a frame should take runs some Python, and a debt that is larger than this is paid in full.
enum { LONG_WAIT_US = 50000, FORGIVABLE_US = 4 * MOST_DEBT_US };

static struct {
    bool waiting;    // panel_show is to be called again
    bool offered;    // panel_offer has scheduled the next update
    uint32_t *stack; // null unless the driver is started
    uint32_t *second_stack;
    const void *stack_owner;
    mp_obj serve_usb;
    uint32_t period_us, due, measured_from; // `due` is when the next update should start
    uint32_t thread_us;                     // the time outside the interrupt, at the last panel_show
    int32_t drops;
    uint32_t vectors[3];
} driver;

// Puts our vectors in the table and keeps the firmware's, or the other way round.
static void swap_vectors(void) {
    static const uint8_t irqs[] = {TIMER_IRQ_0, TIMER_IRQ_1, DMA_IRQ_1};
    for (int32_t i = 0; i < 3; i++) {
        uint32_t old = IRQ_VECTORS[irqs[i]];
        IRQ_VECTORS[irqs[i]] = driver.vectors[i];
        driver.vectors[i] = old;
    }
}

static void set_wire_priority(uint32_t priority) {
    set_priority(TIMER_IRQ_1, priority);
    set_priority(DMA_IRQ_1, priority);
}

// Code that has nothing to do needs no share of the processor, so drawing goes on at once.
void sl_panel_idle(void) {
    sl_panel_state *p = &sl_panel;
    bool is_needed = !p->has_second_core || (p->heavy_frames && p->drawing);
    if (is_needed && sl_strips_wanted() && sl_strips_debt_us() < FORGIVABLE_US) {
        p->rested_at = now_us();
        p->invited = true;
        sl_strips_alert();
    }
    wait_for_event();
}

void sl_panel_wait(const volatile bool *flag) {
    for (uint32_t started = now_us(); *flag;) {
        sl_panel_idle();
        // A game in machine code is on its own stack, where no Python can run. It pauses by itself.
        if (driver.serve_usb && !sl_game_memory && now_us() - started > LONG_WAIT_US) {
            mp->call(driver.serve_usb, 0, NULL);
        }
    }
}

// Only this core starts a frame, so core 1 stays asleep from here to the next panel_show. No Python runs meanwhile.
int32_t sl_panel_park(const sl_panel_park_args *a) {
    (void)a;
    while (sl_frame.sending) {
        sl_panel_idle();
    }
    return 0;
}

int32_t sl_panel_stop(const sl_panel_stop_args *a) {
    (void)a;
    if (driver.stack) {
        // The strips that are drawn go out. Aborting DMA would cut a pixel in two, and has an erratum.
        driver.serve_usb = NULL;
        sl_strips_cancel();
        sl_wait(&sl_frame.sending);
        sl_panel_deselect();
        if (sl_panel.has_second_core) {
            sl_second_core_stop();
            unlock_cores();
        }
        NVIC_ICER = IRQS;
        ATOMIC_CLEAR(DMA->intf1) = sl_panel.dma_mask;
        ATOMIC_CLEAR(TIMER->intf) = ALARMS;
        ATOMIC_CLEAR(DMA->inte1) = sl_panel.dma_mask;
        ATOMIC_CLEAR(TIMER->inte) = ALARMS;
        TIMER->armed = ALARMS;
        set_wire_priority(FIRMWARE_PRIORITY);
        swap_vectors();
        driver.stack = NULL;
        sl_panel.wire_stack = NULL;
        sl_frame.spares = 0;
    }
    return 0;
}

int32_t sl_panel_start(const sl_panel_start_args *a) {
    sl_panel_stop(NULL);
    uint32_t wire = (uintptr_t)sl_wire_interrupt;
    uint32_t drawing_bytes = (a->stack.length - WIRE_STACK_BYTES) >> (a->cores > 1) & ~7;
    driver = (__typeof__(driver)){
        .stack = (uint32_t *)a->stack.data,
        .second_stack = (uint32_t *)(a->stack.data + (a->cores > 1 ? drawing_bytes : 0)),
        .stack_owner = a->stack.owner,
        .serve_usb = (mp_obj)a->serve_usb,
        .period_us = sl_udiv(1000000, a->fps),
        .vectors = {(uintptr_t)sl_strips_interrupt, wire, wire},
    };
    *driver.stack = *driver.second_stack = CANARY;
    sl_panel = (sl_panel_state){
        .drawing_stack = a->stack.data + drawing_bytes,
        .wire_stack = a->stack.data + (a->stack.length & ~7),
        .next_strip = INT32_MAX,
        .strip_us = a->strip_us,
        .channels = {a->channel_a, a->channel_b},
        .color_bits = a->color_bits,
        .spi = SPI(a->spi),
        .cs_mask = a->cs_mask,
        .dc_mask = a->dc_mask,
        // A 16-bit frame goes out high bit first, and pixels are stored in the order of their bytes on the wire.
        .dma_ctrl = DMA_EN | DMA_HALFWORDS | DMA_INCR_READ | (DREQ_SPI0_TX + 2 * a->spi) << DMA_TREQ_SEL_LSB |
                    (a->color_bits == 16 ? DMA_BSWAP : 0),
        .row_offset = a->row_offset,
        .te = a->te,
        .te_delay_us = a->te_delay_us,
    };
    for (int32_t i = 0; i < 2; i++) {
        DMA_CHANNELS[sl_panel.channels[i]].write_addr = (uintptr_t)&sl_panel.spi->dr;
        sl_panel.dma_mask |= 1 << sl_panel.channels[i];
    }
    sl_buttons_start(a->button_pins, a->buttons_on);
    sl_frame.stale = true;
    // A reset may have left it taken.
    unlock_cores();
    sl_panel.has_second_core = a->cores > 1 && sl_second_core_start(sl_strips_work, a->stack.data + 2 * drawing_bytes);
    swap_vectors();
    ATOMIC_SET(DMA->inte1) = sl_panel.dma_mask;
    ATOMIC_SET(TIMER->inte) = ALARMS;
    // Drawing keeps the priority that all the firmware's interrupts have, so none of those ever runs on our stacks. The
    // wire's and the speaker's leave only their exception frames there.
    set_wire_priority(WIRE_PRIORITY);
    NVIC_ISER = IRQS;
    sl_wire_alert();
    return 0;
}

int32_t sl_panel_cores(const sl_panel_cores_args *a) {
    (void)a;
    return 1 + sl_panel.has_second_core;
}

int32_t sl_panel_command(const sl_panel_command_args *a) {
    if (!driver.stack) {
        return sl_fail("the panel is not started");
    }
    sl_wait(&sl_frame.sending);
    sl_panel_send(a->bytes.data, a->bytes.length);
    sl_panel_deselect();
    return 0;
}

static int32_t late_us(void) {
    return now_us() - driver.due;
}

// The first update is due at once. After a long stall, such as a save, the game goes on from where it was.
static void schedule_update(void) {
    driver.due += driver.period_us;
    int32_t most_late_us = MOST_LATE_TICKS * driver.period_us;
    if (!sl_frame.finished || sl_frame.stale || sl_abs(late_us()) > 2 * (uint32_t)most_late_us) {
        driver.due = now_us();
    } else if (late_us() > most_late_us) {
        driver.due = now_us() - most_late_us;
    }
    // The alarm fires on an exact match, so it is set before the time is checked.
    TIMER->alarm[TICK_ALARM] = driver.due;
}

// The chip's counters stop at their top within minutes, so they are emptied at every update.
static void count_flash_misses(void) {
    uint32_t hits = XIP_CTR_HIT;
    sl_panel.counters.flash_misses += XIP_CTR_ACC - hits;
    XIP_CTR_HIT = 0;
    XIP_CTR_ACC = 0;
}

int32_t sl_panel_rate(const sl_panel_rate_args *a) {
    driver.period_us = sl_udiv(1000000, sl_max(a->fps, 1));
    return 0;
}

static void start_frame(void) {
    driver.drops = 0;
    sl_frame_show();
    sl_panel.counters.frames++;
    sl_strips_begin();
}

int32_t sl_panel_offer(const sl_panel_offer_args *a) {
    (void)a;
    if (!driver.stack || driver.waiting || driver.offered || !sl_frame.finished || sl_frame.drawing) {
        return 0;
    }
    driver.offered = true;
    schedule_update();
    count_flash_misses();
    int32_t spare_us = -late_us();
    if (spare_us <= 0) {
        return 0;
    }
    start_frame();
    return spare_us;
}

int32_t sl_panel_show(const sl_panel_show_args *a) {
    (void)a;
    if (!driver.stack || *driver.stack != CANARY || *driver.second_stack != CANARY) {
        return sl_fail(driver.stack ? "drawing overran its stack" : "the panel is not started");
    }
    uint32_t thread_us = now_us() - sl_panel.counters.interrupt_us;
    if (driver.waiting) {
        sl_panel.counters.idle_us += thread_us - driver.thread_us;
    } else if (!driver.offered) {
        schedule_update();
        count_flash_misses();
    }
    driver.offered = false;
    driver.thread_us = thread_us;
    // A frame is dropped if the panel is busy with the last until the update is due, or to give a late game the time
    // that drawing takes on its core.
    int32_t late = late_us();
    bool needs_time = late > (int32_t)driver.period_us && !sl_panel.has_second_core;
    if (sl_frame.finished && !(needs_time && driver.drops++ < MOST_DROPS) && !sl_frame.drawing) {
        start_frame();
    }
    driver.waiting = late < 0;
    if (late < 0) {
        sl_panel_idle();
    }
    return late < 0;
}

int32_t sl_panel_measure(const sl_panel_measure_args *a) {
    uint32_t now = now_us();
    sl_panel.counters.elapsed_us = now - driver.measured_from;
    driver.measured_from = now;
    sl_panel.measuring = true;
    count_flash_misses();
    lock_cores();
    volatile int32_t *counter = &sl_panel.counters.frames;
    for (uint32_t i = 0; i < sizeof sl_panel.counters / sizeof *counter; i++) {
        a->out.data[i] = counter[i];
        counter[i] = 0;
    }
    unlock_cores();
    return 0;
}
