import { stepOf } from "../../logic/step.js";
import type { Literal } from "../../pddl/formulas.js";
import { obtain } from "../../support/collections.js";
import type { LinkedStep } from "./causal-links.js";
import { literalKey } from "./skill.js";

/** No name in PDDL has it. */
const MARK = ";";

/** The object that plays a role. */
export function objectIn(role: string): string {
  return role.split(MARK)[0];
}

/**
 * The plan with a name for each role of an object. Two steps have it in the same role only if a fact ties them, as in
 * explanation-based learning. So a skill does not ask that a vehicle start where it happened to in the lesson.
 */
export function separateRoles(plan: readonly LinkedStep[], constants: ReadonlySet<string>): LinkedStep[] {
  const merged = new Map<string, string>();
  const roleOf = (object: string, place: number): string => {
    let role = constants.has(object) ? object : `${object}${MARK}${place}`;
    while (merged.has(role)) role = merged.get(role) as string;
    return role;
  };
  /** For each literal, the step that last made it true, or else the first that needed it. */
  const sources = new Map<string, number>();
  for (const [position, { needs, makes }] of plan.entries()) {
    for (const need of [...needs, ...[...makes.values()].flatMap(({ conditions }) => conditions)]) {
      const source = obtain(sources, literalKey(need), () => position);
      for (const object of need.atom.args) {
        const [ours, theirs] = [roleOf(object, position), roleOf(object, source)];
        if (ours !== theirs) merged.set(ours, theirs);
      }
    }
    for (const key of makes.keys()) sources.set(key, position);
  }
  return plan.map(({ step, needs, makes, suppliers }, position) => {
    const roles = (args: readonly string[]): string[] => args.map((object) => roleOf(object, position));
    const renamed = ({ atom, positive }: Literal): Literal => ({ atom: { ...atom, args: roles(atom.args) }, positive });
    const made = [...makes.values()].map(({ literal, conditions }) => ({
      literal: renamed(literal),
      conditions: conditions.map(renamed),
    }));
    return {
      step: stepOf(step.operator, roles(step.args)),
      needs: needs.map(renamed),
      makes: new Map(made.map((each) => [literalKey(each.literal), each])),
      suppliers,
    };
  });
}
