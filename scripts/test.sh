#!/usr/bin/env bash
# Every check: builds, linters, type checkers and tests. Arguments go to vitest.
set -euo pipefail
cd "$(dirname "$0")/.."
bash scripts/tools.sh
PATH="$PWD/node_modules/.bin:$PATH"

tracked() {
  git ls-files --cached --others --exclude-standard -- "$@"
}

built() {
  tracked '*.generated.*' firmware/prebuilt firmware/stubs sdk/python/stubs | xargs cksum
}

echo "== engine"
before=$(built)
rm -f build/generated
touch scripts/link-engine.ts
make -s -j2 engine
make -s -j2 test-builds stubs
if [ "$before" != "$(built)" ]; then
  echo "The prebuilt engine or a generated file was stale. It is rebuilt now: commit it." >&2
  exit 1
fi

echo "== linters"
biome ci --error-on-warnings
.tools/bin/ruff check -q
.tools/bin/ruff format -q --check
tracked '*.c' '*.h' ':!*.generated.*' | xargs clang-format --dry-run -Werror

echo "== types"
tsc &
typescript=$!
trap wait EXIT
.tools/bin/mypy
npm run -s build
wait "$typescript"

echo "== tests"
STRIPLINE_BUILT=1 vitest run "$@"
