import * as z from "zod";
import { isVariable, namesOf } from "../../pddl/formulas.js";
import { GoalOrder } from "./goal-order.js";
import type { Skill } from "./skill.js";
import { SkillLibrary } from "./skill-library.js";

const [COUNT, NAMES] = [z.int().min(0), z.array(z.string())];
const ATOM = z.object({ kind: z.literal("atom"), predicate: z.string(), args: NAMES });
const LITERAL = z.object({ atom: ATOM, positive: z.boolean() });

function declaresItsVariables({ goal, parameters, needs, distinct, first }: Skill): boolean {
  const atoms = [goal.atom, "step" in first ? first.step : first.subgoal.atom, ...needs.map(({ atom }) => atom)];
  const terms = [...atoms.flatMap(({ args }) => args), ...distinct.flat(2)];
  return terms.every((term) => !isVariable(term) || namesOf(parameters).includes(term));
}

const SKILL = z
  .object({
    goal: LITERAL,
    parameters: z.array(z.object({ name: z.string(), types: NAMES })),
    needs: z.array(LITERAL),
    distinct: z.array(z.array(z.tuple([z.string(), z.string()]))),
    first: z.union([z.object({ step: ATOM }), z.object({ subgoal: LITERAL })]),
    distance: COUNT,
  })
  .refine(declaresItsVariables, "this skill uses a variable that is not among its parameters");

export const STORED_SKILLS = z.object({
  kept: z.array(z.object({ skill: SKILL, credit: COUNT })),
  order: z.record(z.string(), COUNT),
  practice: z.object({ debt: COUNT, pause: COUNT }),
});

type StoredSkills = z.infer<typeof STORED_SKILLS>;

export function packSkills({ kept, order, practice }: SkillLibrary): object {
  return { kept, order: Object.fromEntries(order.counts), practice };
}

export function unpackSkills({ kept, order, practice }: StoredSkills): SkillLibrary {
  return new SkillLibrary(kept, new GoalOrder(new Map(Object.entries(order))), practice);
}
