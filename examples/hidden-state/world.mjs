import { createInterface } from "node:readline";

const SAMPLES = { salt: "window", sand: "door", soot: "door" };
let [benches, zeroed, weighed] = [];

const ACTIONS = {
  zero: (scale) => scale in benches && zeroed.add(scale),
  carry(scale, from, to) {
    if (benches[scale] !== from || from === to || !Object.values(SAMPLES).includes(to)) return false;
    benches[scale] = to;
    zeroed.delete(scale);
    return true;
  },
  weigh: (scale, sample, bench) =>
    zeroed.has(scale) && benches[scale] === bench && SAMPLES[sample] === bench && weighed.add(sample),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { type, action } = JSON.parse(line);
  if (type === "reset") [benches, zeroed, weighed] = [{ old: "window", new: "window" }, new Set(), new Set()];
  const [name, ...args] = action?.slice(1, -1).split(" ") ?? [];
  const ok = name && Boolean(ACTIONS[name](...args));
  const facts = [
    ...Object.entries(benches).map(([scale, bench]) => `(on ${scale} ${bench})`),
    ...Object.entries(SAMPLES).map(([sample, bench]) => `(at ${sample} ${bench})`),
    ...[...weighed].map((sample) => `(weighed ${sample})`),
  ];
  console.log(JSON.stringify({ ok, facts }));
}
