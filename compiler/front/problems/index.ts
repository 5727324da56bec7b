/** Everything that the compiler can say to a user. */
import { closest, distance } from "fastest-levenshtein";
import ts from "#typescript";

/** One step on the way that a fraction took, back to the step that made it. */
export interface Trace {
  node: ts.Node;
  text: string;
  from?: Trace;
}

export interface Problem {
  /** Where it is, if not at the code that is being lowered. */
  node?: ts.Node;
  message: string;
  cure?: string;
  isWarning?: true;
  /** The way that a fraction took to get there. */
  trace?: Trace;
}

/** What a game that is stopped is told. */
export const traps = {
  missing: "This is undefined or null. Test for that first, or use `?.`.",
  wrongType: "This value is not of the type that the code takes it for. Check the casts that lead here.",
  unset: "This is read before it has a value. Give it one first.",
  noCase: "This value matches none of the cases that its type allows. Check the casts that lead here.",
  limit: "This has no result for Infinity, or for a limit such as Number.MAX_SAFE_INTEGER. Test for that first.",
  unreachable: "This code was not expected to run.",
  reentered: "This generator is running already. Let it yield before you call its `next`, `return` or `throw`.",
};

/** The note on a `/` that makes a fraction of two integers. */
export const DIVISION = "`/` gives a fraction, even from two integers";

const IN_BAKE = "Work it out in a *.bake.ts module, which runs at build time as full TypeScript.";

export function fractionReaches(what: string, trace?: Trace): Problem {
  const cure = "Make it whole with Math.floor, Math.round or Math.trunc. Math.floor(a / b) divides integers exactly.";
  return { message: `A fraction reaches ${what}.`, cure, trace };
}

export function literalTooLarge(value: number): Problem {
  if (Number.isInteger(value) || !Number.isFinite(value)) return tooLargeForInt(value);
  const cure = "Use a larger unit, or keep the whole part in an integer.";
  return { message: `${value} does not fit: a fraction must lie between -32,768 and 32,768.`, cure };
}

/** Says which part of a baked value a problem is about. */
export function inField(problem: Problem, field: string | undefined): Problem {
  return field ? { ...problem, message: `${field}: ${problem.message}` } : problem;
}

export function tooLargeForInt(value: number): Problem {
  const cure = "Integers go from -2,147,483,648 to 2,147,483,647. For a pattern of 32 bits, add `| 0`.";
  return { message: `${value} does not fit in 32 bits.`, cure };
}

export function wideColor(value: number): Problem {
  const parts = [16, 8, 0].map((shift) => (value >> shift) & 0xff);
  const message = `0x${value.toString(16).padStart(6, "0")} is not a colour: the panel's colours have 16 bits.`;
  return { message, cure: `Write rgb565(${parts.join(", ")}).`, isWarning: true };
}

export function tooLargeForFix(value: number, trace?: Trace): Problem {
  const cure = "Use a number below 32,768, or keep the fractions out with Math.floor.";
  return { message: `${value} is too large for a place that also holds fractions.`, cure, trace };
}

export function coarse(value: number, nearest: number): Problem {
  const message = `${value} becomes ${Number(nearest.toPrecision(3))}: fractions go in steps of 1/65,536.`;
  return { message, cure: "Divide by an integer instead, or use a smaller unit.", isWarning: true };
}

function duration(seconds: number): string {
  if (seconds < 120) return `${Math.ceil(seconds)} seconds`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} minutes` : `${Math.round(seconds / 3600)} hours`;
}

/** `seconds` is how long it takes from 0, where that is known. */
export function onlyGrows(name: string, isRising: boolean, seconds?: number): Problem {
  const lasts = seconds ? `, after about ${duration(seconds)} of play` : "";
  const [way, end] = isRising ? ["grows", "32,768"] : ["falls", "-32,768"];
  return {
    message: `\`${name}\` holds fractions and only ever ${way}, so it will overflow at ${end}${lasts}.`,
    cure: "Wrap it round with `%`, as in angle = (angle + step) % (2 * Math.PI), or count frames in an integer.",
    isWarning: true,
  };
}

export function nestedTooDeeply(): Problem {
  return {
    message: "This is nested too deeply to compile.",
    cure: "Work out a long expression in several statements, and write a long chain of cases as a `switch` or a table.",
  };
}

export function tooManyParameters(most: number): Problem {
  return { message: `Bytecode can pass a function ${most} arguments at most.`, cure: "Pass an object or an array." };
}

/** `reason` is what MicroPython's compiler said. */
export function tooLargeForBytecode(reason: string): Problem {
  return {
    message: `This is too large to compile to bytecode (${reason}).`,
    cure: "Split it into several functions, move its data to a *.bake.ts module, or build with --target thumb.",
  };
}

const { SyntaxKind } = ts;

const NO_WAITING = "Keep the state in variables, and move it on in `update`.";

const syntax: { [K in ts.SyntaxKind]?: [what: string, cure: string] } = {
  [SyntaxKind.AnyKeyword]: ["`any`", "Write the real type, a union, a type parameter or `unknown`."],
  [SyntaxKind.AsyncKeyword]: ["`async`", NO_WAITING],
  [SyntaxKind.AwaitExpression]: ["`await`", NO_WAITING],
  [SyntaxKind.AwaitKeyword]: ["`await`", NO_WAITING],
  [SyntaxKind.RegularExpressionLiteral]: [
    "A regular expression",
    "Use includes, indexOf, startsWith, split or replaceAll.",
  ],
  [SyntaxKind.BigIntLiteral]: ["A bigint", "Use two integers."],
  [SyntaxKind.TaggedTemplateExpression]: ["A tagged template", "Call the function with plain arguments."],
  [SyntaxKind.ClassExpression]: ["A class expression", "Declare the class at the top level of a module."],
  [SyntaxKind.ClassDeclaration]: ["A class inside a function or block", "Declare it at the top level of a module."],
  [SyntaxKind.HeritageClause]: ["Extending this", "Extend a class that is declared by name, Error, Map or Set."],
  [SyntaxKind.ImportKeyword]: ["`import()`", "Import the module at the top of the file."],
  [SyntaxKind.ImportEqualsDeclaration]: ["`import = require`", "Use `import ... from`."],
  [SyntaxKind.MetaProperty]: ["`import.meta` or `new.target`", "Pass what you need as an argument."],
  [SyntaxKind.Decorator]: ["A decorator", "Call the function yourself."],
  [SyntaxKind.WithStatement]: ["`with`", "Name the object each time."],
  [SyntaxKind.AccessorKeyword]: ["`accessor`", "Use a plain field, or `get` and `set`."],
  [SyntaxKind.PrivateIdentifier]: ["`#name in object`", "Use instanceof."],
  [SyntaxKind.VariableDeclarationList]: ["`using`", "Use `const`, with `try` and `finally`."],
  [SyntaxKind.DeclareKeyword]: ["`declare`", "A board has no globals but the game's own: define it."],
  [SyntaxKind.EnumMember]: ["An enum member that is not a constant", "Give it a literal value."],
};

export function unsupportedSyntax(node: ts.Node): Problem {
  const [what, cure] = syntax[node.kind] ?? ["This syntax", "See docs/language.md for what there is."];
  return { node, message: `${what} is not supported.`, cure };
}

const globalCures: [RegExp, string][] = [
  [
    /^Float(16|32|64)Array/,
    "Make a Float32Array or a Float64Array with `new`, `from` or `of`, or use an array of numbers.",
  ],
  [/^Uint8ClampedArray/, "Use a Uint8Array, and clamp with Math.min and Math.max."],
  [/^(Big|BigU)[Ii]nt/, "Use two integers."],
  [/^SharedArrayBuffer/, "Use an ArrayBuffer."],
  [/NaN$/, "No number is ever NaN. Use undefined for a missing one."],
  [/^Number\.MIN_VALUE/, "The smallest fraction is 1 / 65536. To start a search for the greatest, use -Infinity."],
  [/^(Date|performance)/, "A game has no clock. Count calls of `update`."],
  [/^(Promise|(set|clear)(Timeout|Interval)|queueMicrotask|(request|cancel)AnimationFrame)/, NO_WAITING],
  [/^(eval|Function)\b/, "Write the code out as a function."],
  [/^RegExp/, "Use includes, indexOf, startsWith, split or replaceAll."],
  [/^(WeakRef|FinalizationRegistry)/, "Keep a plain reference, and set it to undefined when you are done with it."],
  [/^Symbol/, "Use an enum or a string. The only symbol is in `[Symbol.iterator]`."],
  [/^console/, "Use console.log, warn, error or assert."],
  [/^(Object|Proxy|Reflect|globalThis)/, "An object's properties are fixed. Use a class, or a Map."],
  [
    /^(window|document|alert|navigator|Image|Audio(Context)?|(HTML|Canvas|WebGL)\w+|(Keyboard|Mouse|Touch|Pointer)?Event)$/,
    'There is no browser. "stripline" has the buttons, sound and the canvas.',
  ],
  [/^(local|session)Storage$/, 'Use `loadSave` and `writeSave` of "stripline".'],
  [/^require$/, "Use `import ... from`."],
  [/^(process|Buffer|fetch)$/, IN_BAKE],
  [/^arguments$/, "Use a rest parameter: (...values)."],
];

/** The cure for a name that the browser or Node has. */
export function cureForGlobal(name: string): string | undefined {
  return globalCures.find(([pattern]) => pattern.test(name))?.[1];
}

export function strongKeys(name: string): Problem {
  const message = `On a board, a ${name} keeps its keys in memory.`;
  return {
    message,
    cure: `Delete each key when you are done with it, and write ${name.slice(4)} to say so.`,
    isWarning: true,
  };
}

export function unsupportedGlobal(name: string): Problem {
  return { message: `\`${name}\` is not supported.`, cure: cureForGlobal(name) ?? IN_BAKE };
}

export function parsesText(): Problem {
  return {
    message: "`JSON.parse` can only make a copy, as in `JSON.parse(JSON.stringify(value))`.",
    cure: "To read a JSON file, import it in a *.bake.ts module. To keep data, use `loadSave` and `writeSave`.",
  };
}

export function notSavable(): Problem {
  return {
    message: "A saved record can hold numbers, booleans, strings, and arrays and object literals of those.",
    cure: "Give every field a default of one of those types, and use an array in place of a typed array or a dictionary.",
  };
}

export function notPlainData(): Problem {
  return {
    message: "Only plain data can be copied in this way: arrays, object literals, numbers, strings, booleans and null.",
    cure: "Copy each level with a spread, or give the class a method that makes a copy.",
  };
}

export function missingMember(owner: string, name: string, offered: string[]): Problem {
  const near = offered.length > 0 ? closest(name, offered) : undefined;
  const cures: Record<string, string> = {
    next: "`keys`, `values` and `entries` give arrays here. Call `next` in the function that calls them, or use for...of.",
    constructor: "Use instanceof, or a field that names the kind.",
    match: "Use includes, indexOf, startsWith or split.",
  };
  const hint =
    near && distance(name, near) <= name.length / 2
      ? `Use \`${near}\`, or write it as a function.`
      : "Write it as a function.";
  const what = owner === "buffer" ? "typed array" : owner;
  return {
    message: `\`${name}\` of ${/^[aeiou]/i.test(what) ? "an" : "a"} ${what} is not supported.`,
    cure: Object.hasOwn(cures, name) ? cures[name] : hint,
  };
}

export function functionMember(name: string): Problem {
  return {
    message: `\`${name}\` of a function or class is not supported.`,
    cure: "Keep it in a variable, or in a static field of a class.",
  };
}

const inAnArrow = (callee: string): string => `Use an arrow that passes on each argument, as in (x) => ${callee}(x).`;

export function unboundMethod(name: string): Problem {
  return { message: `The method \`${name}\` can only be called.`, cure: inAnArrow(`object.${name}`) };
}

export function borrowedMethod(name: string): Problem {
  return { message: `An array's \`${name}\` can only be called on an array.`, cure: "Make one with Array.from." };
}

export function assignedMethod(name: string): Problem {
  return {
    message: `The static method \`${name}\` cannot be replaced.`,
    cure: `Make it a field that holds an arrow: ${name} = () => { ... }.`,
  };
}

export function inheritedStatic(name: string): Problem {
  const message = `The static \`${name}\` cannot be assigned to, or use \`this\`, through a subclass.`;
  return { message, cure: "Name the class that declares it, or give the subclass its own." };
}

export function builtInAsValue(name: string): Problem {
  return { message: `\`${name}\` can only be called.`, cure: inAnArrow(name) };
}

export function spreadArguments(name: string): Problem {
  return { message: `An array cannot be spread into \`${name}\`.`, cure: "Pass the arguments one by one." };
}

export function namespaceAsValue(): Problem {
  return {
    message: "A module or namespace cannot be used as a value.",
    cure: "Name one of its exports, or put those that you need in an object.",
  };
}

export function onlyDeclared(name: string): Problem {
  return { message: `\`${name}\` has no body.`, cure: "Define it." };
}

export function computedKey(): Problem {
  return {
    message: "A property's name must be a constant, or of a type that lists its values.",
    cure: "Use a Map for keys that are worked out as the game runs.",
  };
}

export function openRecord(): Problem {
  const cure = "Use a Map, or give the key a type that lists its values, such as an enum or a union of strings.";
  return { message: "Only a plain object literal, without accessors, can gain properties as the game runs.", cure };
}

export function notDeletable(): Problem {
  return {
    message: "Only a property of an object, or an element of an array, can be deleted.",
    cure: "Give it another value instead.",
  };
}

export function keysOfSequence(): Problem {
  return {
    message: "Only the keys of an object, an array or a string can be listed.",
    cure: "Test what the value is first.",
  };
}

export function notAssignable(): Problem {
  return { message: "This is a constant.", cure: "Copy it to a variable of your own." };
}

export function mixedBuffers(): Problem {
  const message = "Typed arrays of different types meet here, and can then only be indexed.";
  return { message, cure: "Give them one type, or keep them in separate variables." };
}

export function looseEquality(): Problem {
  return {
    message: "`==` would convert between types here.",
    cure: "Use `===`, with String() or Number() if you need them.",
  };
}

export function unordered(): Problem {
  return { message: "Only two numbers or two strings can be put in order.", cure: "Compare a field of each." };
}

export function formatString(): Problem {
  return { message: "console.log does not fill in `%` patterns.", cure: "Use a template string." };
}

export function constructorResult(): Problem {
  return { message: "A constructor cannot return a value.", cure: "Use a static method." };
}

export function notBaked(name: string): Problem {
  return { message: `The bake module gave nothing for \`${name}\`.`, cure: "Export it from the module as a value." };
}

export function badEntry(name: string): Problem {
  const shape = name === "draw" ? "draw(canvas: Canvas)" : "update()";
  return { message: `\`${name}\` must be a function.`, cure: `Write: export function ${shape}: void { ... }` };
}

export function entryParameter(name: string): Problem {
  const message = name === "draw" ? "`draw` is given only the canvas." : "`update` is given nothing.";
  return { message, cure: "Every frame is as long as the next, so count frames, and give speeds per frame." };
}

export function hiddenEntry(name: string): Problem {
  return { message: "Nothing calls this function.", cure: `Write: export function ${name}(...)`, isWarning: true };
}

export function badFps(): Problem {
  return { message: "`fps` must be a whole number from 1 to 240.", cure: "Write, for example: export const fps = 30;" };
}

export const MAYBE_BAKE =
  'See docs/api.md. What makes assets, such as `image`, is imported from "stripline/bake" in a *.bake.ts module.';

export function cureForFile(specifier: string): string | undefined {
  const isData = /\.(png|gif|jpe?g|json|txt|csv|obj|wav)["']$/i.test(specifier);
  return isData ? "Load it in a *.bake.ts module, and import what that exports. See docs/assets.md." : undefined;
}

export function packageImport(name: string): Problem {
  if (name !== "stripline/bake")
    return {
      message: `A game cannot import "${name}".`,
      cure: `It can import "stripline", its own files, and installed packages of TypeScript source. ${IN_BAKE}`,
    };
  return {
    message: '"stripline/bake" runs only at build time.',
    cure: "Move this code to a file whose name ends in .bake.ts.",
  };
}

export function notExportable(name: string): Problem {
  const cure =
    "Give it a type made of int, fix, boolean, string, typed arrays, arrays, and classes that are not generic.";
  return { message: `A library cannot take \`${name}\` from outside.`, cure };
}

export function unknownOption(name: string, known: string[]): Problem {
  return {
    message: `This call has no option called \`${name}\`. The nearest is \`${closest(name, known)}\`.`,
    cure: `It takes ${known.join(", ")}.`,
  };
}

export function unknownListed(noun: string, name: string, known: string[], cure?: string): Problem {
  const nearest = known.length > 0 ? ` The nearest is \`${closest(name, known)}\`.` : "";
  const all =
    known.length > 0 ? `There are ${known.map((each) => JSON.stringify(each)).join(", ")}.` : "There are none.";
  return { message: `There is no ${noun} called \`${name}\`.${nearest}`, cure: cure ?? all };
}
