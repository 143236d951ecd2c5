import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GENERATED, protocolTypes } from "./protocol-types.js";

test("the committed types match the protocol; `npm run generate` renews them", async () => {
  expect(readFileSync(GENERATED, "utf8")).toBe(await protocolTypes());
}, 60_000);
