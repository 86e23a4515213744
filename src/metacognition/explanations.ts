import { CAUSE_BITS } from "../learning/priors.js";
import { BUILT_IN_CAUSES, type Explanations, SURE_PROPOSERS } from "../learning/proposers/all.js";
import { asRuleProposer, type Proposer } from "../learning/proposers/users.js";
import { atomOf } from "../logic/state.js";
import { namesOf } from "../pddl/formulas.js";
import type { YamlFile } from "../support/yaml.js";
import type { MetaXpData } from "../trace/records.js";
import type { MetaXp } from "./meta-xp.js";

const LEARNING_GOALS = ["learned", "verified", "tested"];

/** A Meta-XP that names no proposer, and has an operator learned, blames that operator. */
function proposersOf({ proposer, goal }: MetaXpData): readonly string[] {
  if (proposer !== undefined) return typeof proposer === "string" ? [proposer] : proposer;
  return goal.achieve?.some((each) => LEARNING_GOALS.includes(atomOf(each).predicate)) ? namesOf(SURE_PROPOSERS) : [];
}

/** The causes that users' Meta-XPs bring. Each goes by the name of its proposer. */
export function ownCausesIn(files: readonly YamlFile<MetaXpData>[]): string[] {
  return files.flatMap(({ data }) => proposersOf(data)).filter((name) => !BUILT_IN_CAUSES.has(name));
}

export function checkExplanation(file: YamlFile<MetaXpData>, own: readonly Proposer[]): void {
  const { proposer, prior } = file.data;
  for (const [i, name] of proposersOf(file.data).entries())
    file.mustBeOneOf(typeof proposer === "string" ? ["proposer"] : ["proposer", i], name, "proposer", [
      ...BUILT_IN_CAUSES.keys(),
      ...namesOf(own),
    ]);
  if (typeof prior === "string") file.mustBeOneOf(["prior"], prior, "prior", Object.keys(CAUSE_BITS));
  if (prior !== undefined && proposer === undefined)
    file.fail(["prior"], '"prior" is that of a proposer, and this Meta-XP names none');
}

/** A Meta-XP that takes the place of another, and names no proposer, brings the same explanation. */
export function inheriting<X extends MetaXp>(metaXp: X, earlier: readonly MetaXp[]): X {
  const { proposer, prior } =
    earlier.findLast(({ data }) => data.name === metaXp.data.name && data.proposer)?.data ?? {};
  return metaXp.data.proposer || !proposer ? metaXp : { ...metaXp, data: { ...metaXp.data, proposer, prior } };
}

/** What the score may put a surprise down to: only what one of these Meta-XPs names, at the lowest prior that any gives it. */
export function explanationsOf(metaXps: Iterable<MetaXp>, own: readonly Proposer[]): Explanations {
  const priors = new Map<string, number>();
  for (const { data } of metaXps) {
    for (const name of proposersOf(data)) {
      const { prior = BUILT_IN_CAUSES.get(name) ?? "wrong-operator" } = data;
      priors.set(
        name,
        Math.min(priors.get(name) ?? Number.POSITIVE_INFINITY, typeof prior === "number" ? prior : CAUSE_BITS[prior]),
      );
    }
  }
  return { priors, proposers: own.map(asRuleProposer) };
}
