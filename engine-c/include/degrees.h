// Sines from a table of whole degrees, as the road's contract defines them.
#pragma once

#include "base.h"

// 32767 times the sine of `degrees` plus `fraction` / 65536.
int32_t sl_degree_sine(int32_t degrees, int32_t fraction);
