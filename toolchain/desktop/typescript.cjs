// How Node loads `#typescript`. Compiling its 9 MB is a third of a small build, so V8's code is kept for the next one.
// Going through CommonJS also spares Node from scanning all of it for exports.
const { mkdirSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { createRequire, wrap } = require("node:module");
const { dirname, join } = require("node:path");
const { cachedDataVersionTag } = require("node:v8");
const { Script } = require("node:vm");

const filename = require.resolve("typescript");
const { version } = require("typescript/package.json");
// In the package's own folder, so that only who may change the code may change this. The tag is of V8 and its settings.
const cacheFile = join(dirname(filename), "../../.cache/stripline", `${version}-${cachedDataVersionTag()}`);

/** The cache only saves time, so a build goes on without one that cannot be read or written. */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const cachedData = attempt(() => readFileSync(cacheFile));
const script = new Script(wrap(readFileSync(filename, "utf8")), { filename, cachedData });
script.runInThisContext()(exports, createRequire(filename), module, filename, dirname(filename));
// Each export is behind two getters, and the compiler asks for some of them at every node.
module.exports = { ...module.exports };

// By the end of a build, the code holds the functions that a build runs.
function saveCache() {
  mkdirSync(dirname(cacheFile), { recursive: true });
  writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
  renameSync(`${cacheFile}.${process.pid}`, cacheFile);
}

if (!cachedData || script.cachedDataRejected) process.once("exit", (status) => status === 0 && attempt(saveCache));
