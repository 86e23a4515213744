// Prints a log of random calls to a toy shop: node shop.mjs [CALLS] [SEED] [ORDERS]
import { Random } from "midca-ts";

const [calls = 2000, seed = 1, orders = 6] = process.argv.slice(2).map(Number);
const random = new Random(seed);
/** For each call, the status that an order must have, and the one that it gets. */
const MOVES = {
  place: ["none", "pending"],
  pay: ["pending", "paid"],
  cancel: ["pending", "none"],
  ship: ["paid", "none"],
};
const statuses = new Map();
let isLoggedIn = false;

function errorOf(name, order) {
  if (name === "login" || name === "logout") {
    isLoggedIn = name === "login";
    return undefined;
  }
  if (name === "pay" && !isLoggedIn) return "not logged in";
  const [from, to] = MOVES[name];
  if ((statuses.get(order) ?? "none") !== from) return `the status is not ${from}`;
  statuses.set(order, to);
}

for (let i = 0; i < calls; i++) {
  const name = random.pick(["login", "logout", ...Object.keys(MOVES)]);
  const order = name in MOVES ? `o${1 + random.int(orders)}` : undefined;
  console.log(JSON.stringify({ name, arguments: { order }, error: errorOf(name, order) }));
}
