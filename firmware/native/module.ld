/* A native module is one block. With its variables inside the code, the collector cannot free them. */
ENTRY(sl_import)

SECTIONS {
    .text sl_base : {
        *(.text.sl_import)
        *(SORT_BY_ALIGNMENT(.text*) SORT_BY_ALIGNMENT(.rodata*) .got*)
        *(SORT_BY_ALIGNMENT(.data*) SORT_BY_ALIGNMENT(.bss*) COMMON)
        . = ALIGN(8);
    }
    /DISCARD/ : { *(.ARM.exidx* .eh_frame* .note* .comment) }
}
