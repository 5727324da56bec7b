#!/usr/bin/env node
import module from "node:module";

// From Node 22 on, this spares each command the parsing of TypeScript's 9 MB.
module.enableCompileCache?.();
await import("../dist/cli/main.js");
