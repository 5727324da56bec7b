// The Python names that the module uses. scripts/link-shortcuts.ts interns each, less its prefix, in this order.
#pragma once

// Of the shortcuts, in the order of the table in module.c.
enum {
    Q_forward,
    Q_window,
    Q_triangle,
    Q_text,
    Q_narrow,
    Q_layers,
    Q_strip,
    Q_replay,
    Q_tile,
    Q_place,
    Q_get,
    Q_near,
    Q_overlaps,
    KINDS
};

enum {
    Q_make = KINDS,
    Q_function,
    Q__address,
    Q__bitmap,
    Q__callback,
    Q__cells,
    Q__colors_at,
    Q__current,
    Q__engine,
    Q__handle,
    Q__left,
    Q__look,
    Q__origin,
    Q__paint,
    Q__top,
    Q__window,
    Q__work_out,
    Q__x,
    Q__y,
    Q_cols,
    Q_frame,
    Q_height,
    Q_rows,
    Q_visible,
    Q_width,
    Q_x,
    Q_y,
};
