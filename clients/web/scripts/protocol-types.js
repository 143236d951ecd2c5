import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { compile } from "json-schema-to-typescript";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export const GENERATED = path("../src/protocol/generated.ts");

/** The generator reads tuples in the spelling of JSON Schema draft 7. */
function draft7(_key, value) {
  if (!value?.prefixItems) return value;
  const { prefixItems, ...rest } = value;
  return { ...rest, items: prefixItems, additionalItems: false };
}

/** A list's bounds are the server's to check; as types they would unroll into unions of tuples. */
function unbounded(value) {
  if (value?.type !== "array" || Array.isArray(value.items)) return value;
  const { minItems: _least, maxItems: _most, ...rest } = value;
  return rest;
}

/** TypeScript for the pydantic models, from the project's virtual environment. */
export function protocolTypes() {
  const python = path("../../../.venv/bin/python");
  const json = execFileSync(python, ["-m", "enfilade_protocol.schema"], { encoding: "utf8" });
  const schema = JSON.parse(json, (key, value) => unbounded(draft7(key, value)));
  return compile(schema, "Protocol", {
    bannerComment: "// Generated from enfilade_protocol by `npm run generate`. Do not edit.",
    style: { printWidth: 100 },
  });
}
