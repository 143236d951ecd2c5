import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { isLegal, lineUp, SQUAD } from "./rules.js";

const Unit = schema({
  id: "string",
  seat: "uint8",
  name: "string",
  x: "uint16",
  y: "uint16",
  facing: "uint16",
  health: "uint8",
});
const Field = schema({ units: [Unit], turn: "uint8" });

const d6 = () => 1 + Math.floor(6 * Math.random());

class Trivial extends Room {
  onCreate() {
    this.state = new Field({ turn: 0 });
    this.state.units.push(...lineUp().map((unit) => new Unit(unit)));
    // A patch follows each move. With no rate at all, the room would tick 60 times a second.
    this.patchRate = 3_600_000;
    this.onMessage("move", (client, [unit, x, y]) => this.move(client, unit, x, y));
  }

  move(client, unit, x, y) {
    const { units, turn } = this.state;
    if (client !== this.clients[turn] || !isLegal(unit, x, y)) {
      client.error(400, "That move is not legal.");
      return;
    }
    units[SQUAD * turn + unit].assign({ x, y, health: d6() + d6() });
    this.state.turn = 1 - turn;
    this.broadcastPatch();
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("trivial", Trivial);
await server.listen(Number(process.env.PORT), "127.0.0.1");
