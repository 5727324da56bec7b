// The hash table behind Map and Set: open addressing with linear probing, at most three quarters full.
#include "collections.h"

typedef struct {
    ts_value key;
    uint32_t stored; // the value plus 1, or 0 in a free entry
} entry;

struct ts_table {
    ts_object head;
    int32_t count, mask;
    entry *entries;
};

static uint32_t hash(ts_value key) {
    uint32_t bits = (uint32_t)key;
    if (ts_kind(key) == TS_TEXT) {
        const ts_text *text = (const ts_text *)key;
        bits = 0;
        for (int32_t i = 0; i < text->bytes; i++) {
            bits = bits * 31 + text->utf8[i];
        }
    } else if (ts_kind(key) == TS_BOX) {
        bits = ts_to_number(key);
    }
    return bits * 0x9e3779b1 >> 15;
}

// The key's entry, or the free one where it would go.
SL_HOT static entry *locate(const ts_table *table, ts_value key) {
    for (uint32_t at = hash(key);; at++) {
        entry *found = &table->entries[at & table->mask];
        if (!found->stored || found->key == key || (!(key & 1) && ts_equal(found->key, key))) {
            return found;
        }
    }
}

static void resize(ts_table *table, int32_t size, ts_line line) {
    entry *old = table->entries;
    int32_t old_size = old ? table->mask + 1 : 0;
    table->entries = ts_allocate(size, sizeof(entry), line);
    table->mask = size - 1;
    for (int32_t i = 0; i < old_size; i++) {
        if (old[i].stored) {
            *locate(table, old[i].key) = old[i];
        }
    }
}

ts_table *ts_new_table(ts_line line) {
    ts_table *table = ts_allocate(1, sizeof *table, line);
    TS_KEEP(table);
    table->head.kind = TS_TABLE;
    resize(table, 4, line);
    return table;
}

int32_t ts_table_get(const ts_table *table, ts_value key) {
    return (int32_t)locate(table, key)->stored - 1;
}

void ts_table_set(ts_table *table, ts_value key, int32_t value, ts_line line) {
    TS_KEEP(table);
    TS_KEEP(key);
    entry *found = locate(table, key);
    if (!found->stored && ++table->count * 4 > (table->mask + 1) * 3) {
        resize(table, (table->mask + 1) * 2, line);
        found = locate(table, key);
    }
    *found = (entry){key, (uint32_t)value + 1};
}

void ts_table_delete(ts_table *table, ts_value key) {
    entry *found = locate(table, key);
    table->count -= found->stored != 0;
    *found = (entry){0, 0};
    // The entries after the gap may have been pushed past it, so each is placed again.
    for (int32_t at = found - table->entries + 1; table->entries[at & table->mask].stored; at++) {
        entry moved = table->entries[at & table->mask];
        table->entries[at & table->mask] = (entry){0, 0};
        *locate(table, moved.key) = moved;
    }
}
