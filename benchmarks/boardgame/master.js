// Times boardgame.io's Master for benchmarks/moves.py. Each line in is {state, moves, undo}; each line
// out is the CPU seconds that those moves took. The store keeps JSON, as any durable store must.
const readline = require("node:readline");
const { Master } = require("boardgame.io/master");
const { InitializeGame, ProcessGameConfig, Sync } = require("boardgame.io/internal");

class JsonStore extends Sync {
  constructor(state) {
    super();
    this.setState("match", state, []);
  }
  fetch(id, wanted) {
    return wanted.state ? { state: JSON.parse(this.state) } : {};
  }
  setState(id, state, log) {
    this.state = JSON.stringify(state);
    this.log = JSON.stringify(log);
    this.stateID = state._stateID;
  }
}

async function time({ state, moves, undo }) {
  // The least that a move can be: one roll and one changed number. Ending the turn keeps undo's copies few.
  const game = {
    setup: () => ({ ...state, total: 0 }),
    moves: { roll: ({ G, random }) => void (G.total += random.D6()) },
    turn: { maxMoves: 1 },
    disableUndo: !undo,
  };
  const store = new JsonStore(InitializeGame({ game: ProcessGameConfig(game), numPlayers: 2 }));
  const master = new Master(game, store, { send() {}, sendAll() {} });
  const before = process.cpuUsage();
  for (let move = 0; move < moves; move++) {
    const playerID = String(move % 2);
    const action = { type: "MAKE_MOVE", payload: { type: "roll", args: [], playerID } };
    await master.onUpdate(action, store.stateID, "match", playerID);
  }
  const { user, system } = process.cpuUsage(before);
  if (store.stateID !== moves) throw new Error("boardgame.io refused a move");
  return (user + system) / 1e6;
}

(async () => {
  for await (const line of readline.createInterface(process.stdin)) console.log(await time(JSON.parse(line)));
})();
