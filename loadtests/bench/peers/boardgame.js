import { PostgresStore } from "bgio-postgres";
import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { Server } from "boardgame.io/dist/cjs/server.js";
import { isLegal, lineUp, SQUAD } from "./rules.js";

const { PORT, DATABASE, PATCHES } = process.env;

const trivial = {
  name: "trivial",
  setup: () => ({ units: lineUp() }),
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
  deltaState: Boolean(PATCHES),
  moves: {
    move({ G, playerID, random }, unit, x, y) {
      if (!isLegal(unit, x, y)) return INVALID_MOVE;
      const [first, second] = random.D6(2);
      Object.assign(G.units[SQUAD * Number(playerID) + unit], { x, y, health: first + second });
    },
  },
};

const db = DATABASE ? new PostgresStore(DATABASE, { logging: false }) : undefined;
const address = { host: "127.0.0.1", port: Number(PORT) };
await Server({ games: [trivial], db, origins: false }).run({ port: address });
