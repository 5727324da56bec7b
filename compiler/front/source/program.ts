/**
 * TypeScript's view of a game. Parsed files outlive a build, so that watching is quick. A file is parsed again when it
 * or anything that it imports has changed, so what has been worked out of a node stays true for as long as the node lives.
 */
import ts from "#typescript";
import type { Host } from "./host.ts";
import { memo } from "./memo.ts";
import { parseWithinStack } from "./stack.ts";

/** Node gives a game these through packages that it does not have. */
export const ambientFile = "/ambient.d.ts";
const ambientText = `declare const console: {
${["log", "info", "debug", "warn", "error", "assert"].map((name) => `${name}(...values: unknown[]): void;`).join("\n")}
};
declare function structuredClone<T>(value: T): T;
interface ErrorConstructor { captureStackTrace(error: object, above?: unknown): void }`;

const options: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2023,
  lib: ["lib.es2023.d.ts"],
  types: [],
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  strict: true,
  useDefineForClassFields: false,
  allowImportingTsExtensions: true,
  libReplacement: false,
  noEmit: true,
};

const parsed = new Map<string, ts.SourceFile>();

/** The files that each file's imports meant when it was first used. */
const firstImports = new WeakMap<ts.SourceFile, (ts.SourceFile | undefined)[]>();

/** Notes in `imports` the paths that each file's imports lead to. */
function compilerHost(host: Host, imports: Map<string, string[]>): ts.CompilerHost {
  const fixedDirs = [host.libDir, host.sdkDir, host.preludeDir].map((folder) => `${folder}/`);
  const isFixed = (path: string) => fixedDirs.some((folder) => path.startsWith(folder));
  const isSettled = (path: string) => parsed.has(path) && isFixed(path);
  const packages = new Map([
    ["stripline", `${host.sdkDir}/index.ts`],
    ["stripline/bake", `${host.sdkDir}/bake/index.ts`],
  ]);
  const getCanonicalFileName = (path: string) => (host.ignoresCase ? path.toLowerCase() : path);
  // Without it, TypeScript looks for the nearest package.json of every file, and parses that again.
  const packageFiles = ts.createModuleResolutionCache("/", getCanonicalFileName, options);
  const adapter: ts.CompilerHost = {
    getModuleResolutionCache: () => packageFiles,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    fileExists: (path) => host.isFile(path),
    readFile: (path) => host.read(path),
    realpath: host.realPath,
    writeFile() {},
    getDefaultLibLocation: () => host.libDir,
    getDefaultLibFileName: () => `${host.libDir}/lib.d.ts`,
    getCurrentDirectory: () => "/",
    getNewLine: () => "\n",
    useCaseSensitiveFileNames: () => !host.ignoresCase,
    getCanonicalFileName,
    getSourceFile(path, version) {
      const known = parsed.get(path);
      if (isSettled(path)) return known;
      const text = path === ambientFile ? ambientText : host.read(path);
      if (text === undefined) return undefined;
      if (known?.text !== text)
        parsed.set(
          path,
          parseWithinStack(path, (each) => host.nameOf?.(each), text, version),
        );
      return parsed.get(path);
    },
    resolveModuleNameLiterals(names, from) {
      const modules = names.map(({ text }) => resolve(text, from));
      imports.set(
        from,
        modules.map((module) => module?.resolvedFileName ?? ""),
      );
      return modules.map((resolvedModule) => ({ resolvedModule }));
    },
  };
  function resolve(name: string, from: string): ts.ResolvedModuleFull | undefined {
    const path = packages.get(name) ?? (name.startsWith(".") ? beside(from, name) : undefined);
    if (path === undefined) return isFixed(from) ? undefined : inPackage(name, from);
    const file = path.endsWith(".ts") ? path : `${path}.ts`;
    if (file.endsWith(".d.ts") || !(isSettled(file) || host.isFile(file)))
      return ts.resolveModuleName(name, from, options, adapter).resolvedModule;
    return { resolvedFileName: file, extension: ts.Extension.Ts, resolvedUsingTsExtension: name.endsWith(".ts") };
  }
  /** Only a bake module can use a package of JavaScript, and the checker need not understand it to type the module's exports. */
  function inPackage(name: string, from: string): ts.ResolvedModuleFull | undefined {
    const found = ts.resolveModuleName(name, from, options, adapter).resolvedModule;
    const isSource = found?.extension === ts.Extension.Ts || found?.extension === ts.Extension.Mts;
    return isSource ? { ...found, packageId: undefined, isExternalLibraryImport: false } : undefined;
  }
  return adapter;
}

/** The path that an import spells out. TypeScript's own search is needed only if there is no such file. */
function beside(file: string, relative: string): string {
  const parts = file.split("/").slice(0, -1);
  for (const part of relative.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The files that were used before, and that import something which has changed since, however indirectly. */
function outdated(program: ts.Program, imports: Map<string, string[]>): Set<ts.SourceFile> {
  const files = program
    .getSourceFiles()
    .filter((file) => !file.isDeclarationFile || !program.isSourceFileDefaultLibrary(file));
  // What `declare global` declares reaches every file without an import.
  const reachesOut = (node: ts.Node) =>
    ts.isModuleDeclaration(node) && (ts.isStringLiteral(node.name) || node.flags & ts.NodeFlags.GlobalAugmentation);
  const everywhere = files.filter((file) => file.statements.some(reachesOut));
  const importsOf = (file: ts.SourceFile) => [
    ...(imports.get(file.fileName) ?? []).map((path) => program.getSourceFile(path)),
    ...everywhere,
  ];
  const stale = new Set<ts.SourceFile>();
  const importers = new Map<ts.SourceFile | undefined, ts.SourceFile[]>();
  for (const file of files) {
    const [before, now] = [firstImports.get(file), importsOf(file)];
    if (before && (before.length !== now.length || before.some((each, i) => each !== now[i]))) stale.add(file);
    for (const imported of now) memo(importers, imported, () => []).push(file);
  }
  for (const file of stale) for (const importer of importers.get(file) ?? []) stale.add(importer);
  if (stale.size === 0) for (const file of files) firstImports.set(file, importsOf(file));
  return stale;
}

/** The same files, as a project without some of the checks sees them. */
export function laxProgramOf(program: ts.Program, host: Host, off: string[]): ts.Program {
  const lax = { ...options, ...Object.fromEntries(off.map((check) => [check, false])) };
  return ts.createProgram(program.getRootFileNames(), lax, compilerHost(host, new Map()));
}

/** Every file that has been parsed, of this game or an earlier one. */
export const parsedFiles = (): ts.SourceFile[] => [...parsed.values()];

let lastProgram: ts.Program | undefined;

/** When only baked data has changed, the last program serves, with all that its checker has worked out. */
export function programOf(entry: string, host: Host): ts.Program {
  const prelude = host.list(host.preludeDir).map((name) => `${host.preludeDir}/${name}`);
  const imports = new Map<string, string[]>();
  const program = ts.createProgram(
    [ambientFile, ...prelude, `${host.sdkDir}/index.ts`, entry],
    options,
    compilerHost(host, imports),
  );
  const stale = outdated(program, imports);
  for (const { fileName } of stale) parsed.delete(fileName);
  if (stale.size > 0) return programOf(entry, host);
  const [files, before] = [program.getSourceFiles(), lastProgram?.getSourceFiles()];
  const isSame = files.length === before?.length && files.every((file, i) => file === before[i]);
  lastProgram = isSame && lastProgram ? lastProgram : program;
  return lastProgram;
}

const typeErrors = new WeakMap<ts.SourceFile, readonly ts.Diagnostic[]>();

export function typeErrorsOf(program: ts.Program, file: ts.SourceFile): readonly ts.Diagnostic[] {
  return memo(typeErrors, file, () => program.getSemanticDiagnostics(file));
}
