// What every assembly file starts with.
    .syntax unified
    .cpu cortex-m0plus
    .thumb

// Starts a function in a section of its own, so that the linker drops it when nothing calls it.
.macro function name
    .section .text.\name, "ax"
    .balign 4
    .global \name
    .type \name, %function
    .thumb_func
\name:
.endm

// Gives the function just started a second name.
.macro alias name
    .global \name
    .type \name, %function
    .thumb_func
\name:
.endm

    .equ SIO_BASE, 0xd0000000
    .equ DIV_UDIVIDEND, 0x60
    .equ DIV_UDIVISOR, 0x64
    .equ DIV_SDIVIDEND, 0x68
    .equ DIV_SDIVISOR, 0x6c
    .equ DIV_QUOTIENT, 0x70
    .equ DIV_REMAINDER, 0x74
