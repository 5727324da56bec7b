import { type Call, ELEMENTS, isResource, isScalar, type Param, RESOURCES } from "../calls/types.ts";

function field({ name, type }: Param): string {
  if (isScalar(type)) return `SL_SLOT int32_t ${name};`;
  if (isResource(type)) return `sl_${type} *${name};`;
  return type === "string" ? `sl_string ${name};` : `sl_${type.buffer}s ${name};`;
}

/** The C name of a call's function. A call that shares a resource's name draws that resource. */
export function functionName({ name }: Call): string {
  return RESOURCES.some((resource) => resource === name) ? `sl_draw_${name}` : `sl_${name}`;
}

/** The argument struct and the prototype of every call. */
export function callsHeader(calls: readonly Call[]): string {
  const declarations = calls.map((call) => {
    const name = functionName(call);
    const fields = call.params.length > 0 ? call.params.map(field) : ["SL_SLOT int32_t unused;"];
    return `// ${call.doc}
typedef struct {
${fields.map((line) => `    ${line}`).join("\n")}
} ${name}_args;
int32_t ${name}(const ${name}_args *a);
`;
  });
  return `#pragma once\n\n#include "resource.h"\n\n${declarations.join("\n")}`;
}

function paramBytes(call: Call, { name, type }: Param, names: string[]): (string | number)[] {
  if (isScalar(type)) return ["ARG_SCALAR"];
  const optional = call.params.find((param) => param.name === name)?.optional ? " | ARG_OPTIONAL" : "";
  if (!names.includes(name)) names.push(name);
  const nameIndex = names.indexOf(name);
  if (isResource(type)) return [`ARG_RESOURCE${optional}`, nameIndex, RESOURCES.indexOf(type)];
  const { buffer, writes, atLeast = 0 } = type === "string" ? { buffer: "uint8" as const } : type;
  const counter = typeof atLeast === "number" ? "NO_COUNTER" : call.params.findIndex((p) => p.name === atLeast.of);
  const times = typeof atLeast === "number" ? atLeast : (atLeast.times ?? 1);
  if (counter === -1 || times > 255) throw new Error(`${call.name}: the least length of ${name} cannot be encoded`);
  return [
    `ARG_BUFFER${writes ? " | ARG_WRITES" : ""}${optional}`,
    nameIndex,
    `'${ELEMENTS[buffer].typecode}'`,
    counter,
    times,
  ];
}

function slotsOf({ params }: Call): number {
  return params.reduce((sum, { type }) => sum + (isScalar(type) || isResource(type) ? 1 : 3), 0);
}

/** The glue's table. firmware/native/dispatch.h draws a signature's layout. */
export function glueTable(calls: readonly Call[]): string {
  const names: string[] = [];
  const signatures = new Map<string, string>();
  const rows = calls.map((call) => {
    const required = call.params.findLastIndex((param) => !param.optional) + 1;
    const result = call.returns === "bool" ? "RETURNS_BOOL" : call.returns ? "RETURNS_INT" : "RETURNS_NONE";
    const bytes = [
      required,
      call.params.length,
      result,
      slotsOf(call),
      ...call.params.flatMap((p) => paramBytes(call, p, names)),
    ].join(", ");
    if (!signatures.has(bytes)) signatures.set(bytes, `${call.name}_signature`);
    const row = `    {&sl_function_type, (sl_entry)${functionName(call)}, ${signatures.get(bytes)}},`;
    return call.boardOnly ? `#if SL_ON_BOARD\n${row}\n#endif` : row;
  });
  return `#include "calls.generated.h"
#include "dispatch.h"

_Static_assert(SL_MOST_SLOTS >= ${Math.max(...calls.map(slotsOf))}, "every call's arguments must fit");

${[...signatures].map(([bytes, name]) => `__attribute__((unused)) static const uint8_t ${name}[] = {${bytes}};`).join("\n")}

const sl_function sl_functions[] = {
${rows.join("\n")}
};

const uint32_t sl_function_count = sizeof sl_functions / sizeof *sl_functions;

const char sl_argument_names[] = ${names.map((name) => `"${name}\\0"`).join("\n    ")};
`;
}

/** Constant tables that the C engine and its twin share. */
export function tablesHeader(tables: Record<string, Uint8Array | Int16Array>): string {
  const definitions = Object.entries(tables).map(([name, values]) => {
    const type = values instanceof Uint8Array ? "uint8_t" : "int16_t";
    return `__attribute__((unused)) static const ${type} ${name}[] = {${values.join(", ")}};`;
  });
  return `#pragma once\n\n#include <stdint.h>\n\n${definitions.join("\n")}\n`;
}
