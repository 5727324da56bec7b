// Node scans a CommonJS module for its exports when ESM imports it, which for TypeScript's 9 MB takes longer than
// loading it. It does not look through this one, which package.json names `#typescript`.
const ts = require("typescript");

module.exports = ts;
