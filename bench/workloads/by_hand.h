// What the hand-written C workloads share. They check no index, and use the same fixed-point routines as compiled
// games.
#include "game.h"

#define FIX(x) ((int32_t)((x)*65536 + ((x) < 0 ? -0.5 : 0.5)))

static void init(void), update(void);
static int32_t checksum(void);

static void draw(void) {
    ts_print(ts_integer_text(checksum(), 0));
}

const ts_program ts_game = {init, update, draw, &(const ts_source){"", 0}};
