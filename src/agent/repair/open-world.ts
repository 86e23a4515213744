// A repair in an open world: one life after another, until the budget is spent.

import { assessRules } from "../../cognition/open-world/assess-rules.js";
import { MapLimitError } from "../../open-world/atlas.js";
import { printNeed } from "../../open-world/local-state.js";
import type { StepRule } from "../../open-world/open-model.js";
import { effectParts, printFacing, printPrecondition } from "../../open-world/print-model.js";
import { Random } from "../../support/random.js";
import { SEEDS } from "../../worlds/world.js";
import type { Agent } from "../agent.js";
import { live } from "../live.js";
import type { Deadline } from "./deadline.js";
import { DEFAULT_ACTIONS, type RepairOptions } from "./options.js";
import type { LiteralReport, OperatorReport, RepairReport } from "./report.js";

function reportOn(rule: StepRule): OperatorReport {
  const { name, step, needs, doubts, facingDoubt, coincidence, times, tries } = rule;
  const added = (part: LiteralReport["part"], text: string): LiteralReport => {
    const literal = { part, text, change: "added" } as const;
    const ambiguous = (rival: string, test: string): LiteralReport => ({
      ...literal,
      status: "ambiguous",
      rivals: [rival],
      test,
    });
    const doubt = doubts.find(({ need }) => printNeed(need) === text);
    if (doubt) return ambiguous("doing without it", doubt.test.map(printNeed).join(" "));
    if (facingDoubt && printFacing(rule).includes(text)) return ambiguous("doing without it", `(not ${text})`);
    if (coincidence || times === 1) return ambiguous("a coincidence", printPrecondition(rule));
    return { ...literal, status: "confirmed", proof: { step, outcome: "took" } };
  };
  const conditions = [...printFacing(rule), ...needs.map(printNeed)];
  return {
    name,
    parameters: "",
    taken: times,
    refused: tries - times,
    literals: [
      ...conditions.map((text) => added("precondition", text)),
      ...effectParts(rule).map((text) => added("effect", text)),
    ],
  };
}

export async function learnOpenWorld(agent: Agent, options: RepairOptions, deadline: Deadline): Promise<RepairReport> {
  const { problems = [], actions: budget = DEFAULT_ACTIONS, seed = 1, parameters, onProgress } = options;
  const { knowledge } = agent;
  const { evidence } = knowledge.open;
  const start = evidence.requests;
  const spent = (): number => evidence.requests - start;
  await deadline.run(async () => {
    for (let life = 0; spent() < budget && !deadline.signal.aborted; life++) {
      const source = problems[life % problems.length];
      // By the steps so far, so that a repair which goes on from a memory meets new worlds.
      const own = { parameters, persistent: true, seed: new Random(seed, "life", evidence.requests).int(SEEDS) };
      const before = spent();
      await live(agent, source, own, () => {
        onProgress?.({
          problem: source.problem.name,
          actions: spent(),
          budget,
          repairs: knowledge.open.model.rules.length,
        });
        return spent() < budget && !deadline.signal.aborted;
      }).catch((error: unknown) => {
        // A world with no edge ends no life by itself.
        if (!(error instanceof MapLimitError) || spent() === before) throw error;
      });
      if (spent() === before) break;
    }
  });
  return {
    format: "midca-repair",
    version: 1,
    ...assessRules(knowledge.open),
    ...(deadline.ending ??
      (spent() < budget
        ? { stopped: "no-experiment", reason: "a life ended before the agent could take a step" }
        : { stopped: "budget", reason: `the budget of ${budget} actions was spent` })),
    model: knowledge.modelText(),
    actions: spent(),
    refused: 0,
    corrections: [],
    misfits: [],
    operators: knowledge.open.model.rules.map(reportOn),
    problems: problems.map(({ problem, file }) => ({ name: problem.name, file })),
    alternatives: [],
  };
}
