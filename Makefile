# Rebuilds the engine and what is generated from the bindings table. Users of the package need none of this.
ARM ?= arm-none-eabi-
TSX := node_modules/.bin/tsx

ENGINE := $(sort $(wildcard engine-c/src/*.c))
THUMB := $(sort $(wildcard engine-c/src/*.S firmware/native/*.S firmware/chips/*.S))
GLUE := $(addprefix firmware/native/,dispatch.c module.c table.generated.c)
BOARD := $(sort $(GLUE) $(wildcard firmware/native/*.c firmware/chips/*.c))
RUNTIME := $(sort $(wildcard firmware/runtime/*.c firmware/runtime/*.S)) firmware/native/memory.c \
	$(addprefix engine-c/src/,arith.c fixed.c)
SHORTCUTS := $(sort $(wildcard firmware/shortcuts/*.c))
HEADERS := $(sort $(wildcard engine-c/include/* firmware/*/*.h firmware/chips/*/*.h firmware/chips/*/*.inc) engine-c/include/calls.generated.h)
LINKER := scripts/link-engine.ts firmware/native/module.ld $(wildcard toolchain/mpy/*.ts)

C_FLAGS := -std=c11 -Wall -Wextra -Werror -fwrapv -fno-strict-aliasing -Iengine-c/include -Ifirmware/native -Ifirmware/runtime \
	-Ifirmware/chips
ARM_FLAGS := $(C_FLAGS) -ffreestanding -ffunction-sections -fdata-sections -fno-jump-tables \
	-fno-tree-loop-distribute-patterns -Os -mcpu=cortex-m0plus -mthumb
CHECKED_FLAGS := $(C_FLAGS) -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

CHIPS := rp2040 rp2350
HOST := $(ENGINE) $(GLUE) tests/engine/host/script.c

.PHONY: engine prebuilt generate stubs test-builds fuzz random soak large targets installs test clean

# Generating comes first and alone, since it may change headers.
engine: generate
	@$(MAKE) --no-print-directory prebuilt

prebuilt: $(foreach chip,$(CHIPS),$(addprefix firmware/prebuilt/$(chip)/,sl_engine.mpy sl_runtime.parts sl_shortcuts.mpy))

generate: build/generated

# For the editors of people who write Python games.
stubs:
	python3 scripts/stubs.py

test-builds: generate
	@$(MAKE) --no-print-directory build/host/run

build/generated: scripts/generate.ts $(wildcard bindings/*.ts bindings/*/*.ts boards/profiles/*)
	$(TSX) $<
	@mkdir -p $(@D) && touch $@

define FOR_CHIP
build/$1/%.o: % $(HEADERS) Makefile
	@mkdir -p $$(@D)
	$(ARM)gcc $(ARM_FLAGS) -Ifirmware/chips/$1 -c $$< -o $$@

firmware/prebuilt/$1/sl_engine.mpy: $(patsubst %,build/$1/%.o,$(ENGINE) $(THUMB) $(BOARD) firmware/chips/$1/arith.S) $(LINKER)
	$(TSX) scripts/link-engine.ts $1 $(ARM) $$@ $$(filter %.o,$$^)

firmware/prebuilt/$1/sl_runtime.parts: $(patsubst %,build/$1/%.o,$(RUNTIME) firmware/chips/$1/arith.S) scripts/link-runtime.ts $(LINKER)
	$(TSX) scripts/link-runtime.ts $$@ $$(filter %.o,$$^)

firmware/prebuilt/$1/sl_shortcuts.mpy: $(patsubst %,build/$1/%.o,$(SHORTCUTS)) scripts/link-shortcuts.ts $(LINKER)
	$(TSX) scripts/link-shortcuts.ts $1 $(ARM) $$@ $$(filter %.o,$$^)
endef
$(foreach chip,$(CHIPS),$(eval $(call FOR_CHIP,$(chip))))

build/host/%.o: % $(HEADERS) Makefile
	@mkdir -p $(@D)
	clang $(CHECKED_FLAGS) -c $< -o $@

build/host/run: $(patsubst %,build/host/%.o,$(HOST) tests/engine/host/run.c)
	clang $(CHECKED_FLAGS) $^ -o $@

build/host/fuzz: $(HOST) tests/engine/host/fuzz.c $(HEADERS)
	@mkdir -p $(@D)
	clang $(CHECKED_FLAGS) -fsanitize=fuzzer $(filter %.c,$^) -o $@

FUZZ_SECONDS ?= 600
fuzz: generate build/host/fuzz
	$(TSX) tests/engine/host/corpus.ts build/corpus
	build/host/fuzz -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=build/ build/corpus

RANDOM_PROGRAMS ?= 20000
RANDOM_FIRST ?= 0
# Bundled, because the compiler is much slower under tsx.
random:
	node_modules/.bin/esbuild tests/thumb/random-programs.ts --bundle --platform=node --format=esm --packages=external \
		'--external:#typescript' --outfile=build/random/run.js --log-level=error
	node --max-semi-space-size=64 --single-threaded-gc build/random/run.js $(RANDOM_PROGRAMS) $(RANDOM_FIRST)

SOAK_FRAMES ?= 10000
soak:
	STRIPLINE_SOAK=$(SOAK_FRAMES) node_modules/.bin/vitest run --testTimeout=0 soak

large:
	STRIPLINE_LARGE=1 node_modules/.bin/vitest run --testTimeout=0 $(ONLY)

targets:
	$(TSX) scripts/diff-games.ts $(ONLY)

installs:
	STRIPLINE_INSTALLS=1 STRIPLINE_LARGE=1 node_modules/.bin/vitest run tests/package

test:
	npm test

clean:
	rm -rf build dist
