import type { Dynamics } from "../../logic/dynamics.js";
import type { Scene } from "../../logic/join.js";
import { State } from "../../logic/state.js";
import { clausesOf, type EffectClause } from "../../pddl/clauses.js";
import type { Domain } from "../../pddl/syntax.js";
import { sum, uniqueBy } from "../../support/collections.js";
import { finish } from "../../support/work.js";
import { Evidence } from "../evidence/evidence.js";
import type { Observed } from "../evidence/transition.js";
import { TRUSTING } from "../model/findings.js";
import { isGuarded, printClauses, sureClauses } from "../model/rules.js";
import { Posterior } from "../posterior/posterior.js";
import { BUILT_IN_EXPLANATIONS } from "../proposers/all.js";
import { complete } from "./complete.js";
import { isLoose, polish } from "./fit.js";
import { explainReadings, FAULTLESS, type OverallFit } from "./noise.js";
import { type Completed, certain, countAtoms, type Recording, stepIn } from "./recording.js";
import { restoredSteps, versionsOf } from "./steps.js";
import { type Track, tracksOf } from "./timelines.js";

const MAX_ROUNDS = 5;

/** A first guess at the states: what the given model makes of the problem. There is none if the problem or a step is missing. */
function simulated(dynamics: Dynamics, { init, steps }: Recording): Completed[] {
  let state = State.of(init ?? []);
  return (init && !steps.includes(undefined) ? steps : []).map((step) => {
    const before = state;
    if (step && !step.isRefused) state = dynamics.force(state, stepIn(step));
    return certain(before);
  });
}

function countSilent(domain: Domain, recordings: readonly Recording[], tracks: readonly Track[]): number {
  const unnamed = recordings.map((recording) => countAtoms(domain, recording));
  for (const { timelines } of tracks) for (const { run } of timelines) unnamed[run]--;
  return sum(recordings.map(({ isOpen, states }, run) => (isOpen ? 0 : Math.max(0, unnamed[run]) * states.length)));
}

/** For each operator, the earlier proposals and the new conditional effects that the learner sees in these steps. */
function propose(domain: Domain, steps: readonly Observed[], earlier: readonly EffectClause[][]): EffectClause[][] {
  const evidence = new Evidence(domain, "offline");
  for (const step of steps) evidence.add(step);
  // The smoother has its own account of what is misread or left to chance, so here the operators get all the blame.
  const priors = new Map([...BUILT_IN_EXPLANATIONS.priors].filter(([name]) => name === "effects"));
  const posterior = new Posterior({
    given: domain,
    model: domain,
    evidence,
    findings: TRUSTING,
    priors,
    proposers: [],
    changes: new Map(),
  });
  const textOf = (clause: EffectClause): string => printClauses([clause]);
  return domain.operators.map((given, i) => {
    const known = new Set(clausesOf(given).map(textOf));
    const learned = sureClauses(finish(posterior.effectOf(given)).best.hypothesis);
    return uniqueBy([...earlier[i], ...learned.filter((each) => isGuarded(each) && !known.has(textOf(each)))], textOf);
  });
}

/**
 * Fits the recordings and completes their states. Conditional effects fire by the states that they help to complete,
 * so they take several rounds. Where changes are left unexplained, the learner proposes such effects from a bold
 * completion, and the next round keeps those that make the readings likelier.
 * @returns Nothing if the recordings are whole and turn out to be faultless.
 */
export function fitInRounds(
  domain: Domain,
  recordings: readonly Recording[],
  dynamics: readonly Dynamics[],
  isWhole: boolean,
): (OverallFit & { readonly runs: Completed[][] }) | undefined {
  const hasConditions = domain.operators.flatMap(clausesOf).some(isGuarded);
  let runs = recordings.map((recording, run) => (hasConditions ? simulated(dynamics[run], recording) : []));
  let proposals = domain.operators.map((): EffectClause[] => []);
  const scenesAt = (run: number, time: number): Scene[] => {
    // An effect that a guess keeps from firing would confirm that guess. But proposals need firm steps to prove themselves.
    const which = proposals.flat().length > 0 ? "guessed" : "unproven";
    return time < runs[run].length ? versionsOf(runs[run][time], which).map((state) => dynamics[run].scene(state)) : [];
  };
  for (let round = 1; ; round++) {
    const tracks = tracksOf(domain, recordings, proposals, scenesAt);
    const { fits: rough, misreading } = explainReadings(tracks, countSilent(domain, recordings, tracks), isWhole);
    if (isWhole && misreading === FAULTLESS && round === 1) return undefined;
    const fits = rough.map(polish);
    const earlier = runs;
    runs = complete(recordings, fits, "careful");
    if (round === MAX_ROUNDS) return { fits, misreading, runs };
    if (round === 1 && hasConditions && fits.some(({ freedom }) => freedom.start)) {
      // The first guess began in the wrong state, and none is better than that.
      runs = recordings.map(() => []);
      continue;
    }
    const count = proposals.flat().length;
    // The given conditional effects first get a round in completed states.
    const isEarly = hasConditions && round === 1;
    if (fits.some(isLoose) && !isEarly) {
      const bold = complete(recordings, fits, "bold");
      const steps = recordings.flatMap((recording, run) => [
        ...restoredSteps(dynamics[run], recording, bold[run], new Set()),
      ]);
      proposals = propose(domain, steps, proposals);
    }
    const isSettled = runs.every((states, run) =>
      states.slice(0, -1).every(({ state }, time) => earlier[run][time]?.state.equals(state)),
    );
    const isPending = proposals.flat().length > count || (isEarly && fits.some(isLoose));
    if (!isPending && (isSettled || (!hasConditions && count === 0))) return { fits, misreading, runs };
  }
}
