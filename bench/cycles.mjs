// Cycles for each CPU second in the blocks world, with the meta cycle on and the trace streamed to a file:
// node --expose-gc bench/cycles.mjs
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Agent, and, atom, loadDomain, TraceWriter } from "../dist/index.js";
import { cpuSeconds } from "./common.mjs";

/** The Python MIDCA on this benchmark, with its own hand-written planner and a trace of only 20 cycles. */
const ORIGINAL = { 4: 130, 40: 53 };

/** Clears both blocks onto the table, then stacks the one on the other. */
const handWritten = {
  name: "hand-written",
  prepare:
    () =>
    ({
      state,
      goals: [
        {
          args: [upper, lower],
        },
      ],
    }) => {
      const on = state.tuples("on");
      const [above, below] = [new Map(on.map(([x, y]) => [y, x])), new Map(on)];
      const steps = state.tuples("holding").map(([x]) => `(put-down ${x})`);
      const clear = (block) => {
        const top = above.get(block);
        if (!top) return;
        clear(top);
        steps.push(`(unstack ${top} ${block})`, `(put-down ${top})`);
        above.delete(block);
        below.delete(top);
      };
      clear(upper);
      clear(lower);
      steps.push(
        below.has(upper) ? `(unstack ${upper} ${below.get(upper)})` : `(pick-up ${upper})`,
        `(stack ${upper} ${lower})`,
      );
      return { outcome: "plan", steps, cost: steps.length };
    },
};

const domain = await loadDomain("blocksworld");
const folder = mkdtempSync(join(tmpdir(), "midca-bench-"));

async function run(count, planner, cycles, onCycle = () => {}) {
  const blocks = Array.from({ length: count }, (_, i) => `b${i}`);
  const init = blocks.flatMap((block, i) => [
    i % 4 === 0 ? atom("on-table", block) : atom("on", block, blocks[i - 1]),
    ...(i % 4 === 3 ? [atom("clear", block)] : []),
  ]);
  const writer = new TraceWriter(join(folder, "trace.jsonl"));
  const agent = new Agent(domain, {
    planner,
    metaPlanner: "embedded",
    listeners: [writer.write],
    settings: { persistent: true, maxCycles: cycles },
  });
  await agent.begin({
    name: "cycles",
    domain: "blocksworld",
    objects: blocks.map((name) => ({ name, types: ["object"] })),
    init: [atom("hand-empty"), ...init],
    goal: and([]),
  });
  let x = 1;
  const draw = () => {
    x = (48271 * x) % 2147483647;
    return blocks[x % count];
  };
  const start = cpuSeconds();
  let [result, goals, cycle] = [undefined, 0, 0];
  while (!result) {
    // Evaluate empties the agenda, so the next goal is asked for just before, and there is an action in every cycle.
    if (agent.phase === "interpret") {
      onCycle(cycle++);
      if (agent.state.agenda.every(({ formula }) => agent.state.world.has(formula))) {
        let [a, b] = [draw(), draw()];
        while (a === b || agent.state.world.has(`(on ${a} ${b})`)) [a, b] = [draw(), draw()];
        agent.addGoal(`(on ${a} ${b})`);
        goals++;
      }
    }
    result = await agent.step();
  }
  writer.close();
  if (result.actions !== cycles || result.failedActions > 0)
    throw new Error(`the run went wrong: ${JSON.stringify(result)}`);
  return { rate: Math.round(cycles / (cpuSeconds() - start)), goals };
}

for (const planner of [handWritten, "embedded"]) {
  for (const count of [4, 40]) {
    const { rate, goals } = await run(count, planner, 20_000);
    console.log(
      `${planner.name ?? planner}, ${count} blocks: ${rate} cycles a CPU second, ${(rate / ORIGINAL[count]).toFixed(0)} times the original (${goals} goals)`,
    );
  }
}
const heap = [];
await run(40, handWritten, 100_000, (cycle) => {
  if (cycle === 0 || cycle % 20_000 > 0) return;
  globalThis.gc();
  heap.push((process.memoryUsage().heapUsed / 2 ** 20).toFixed(1));
});
console.log(`heap in MB after each 20,000 of 100,000 cycles: ${heap.join(", ")}`);
rmSync(folder, { recursive: true });
