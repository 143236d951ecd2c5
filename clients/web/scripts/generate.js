import { writeFileSync } from "node:fs";
import { GENERATED, protocolTypes } from "./protocol-types.js";

writeFileSync(GENERATED, await protocolTypes());
