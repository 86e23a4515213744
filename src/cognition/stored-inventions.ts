import * as z from "zod";
import { CLOCKS, type Invented } from "../learning/hidden-state/invented.js";
import type { Domain } from "../pddl/syntax.js";

const NAME = z.string().regex(/^[^\s();]+$/);
const PLACES = z.array(z.int().min(0));
const ROLE = { operator: NAME, terms: PLACES };
const RULES = z.array(z.object({ ...ROLE, value: z.boolean() }));
const TIMES = z.int().min(1).max(100);

export const STORED_INVENTION = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("memory"),
    name: NAME,
    parameters: z.array(z.object({ name: NAME, types: z.array(NAME) })),
    effects: RULES,
    needs: RULES,
    startsFalse: z.literal(true),
    counted: z.object({ ...ROLE, times: z.union([TIMES, z.literal("odd")]) }).optional(),
  }),
  z.object({ kind: z.literal("definition"), name: NAME, predicate: NAME, places: PLACES }),
  z.object({
    kind: z.literal("delay"),
    name: NAME,
    operator: NAME,
    predicate: NAME,
    places: PLACES,
    value: z.boolean(),
    steps: TIMES,
    clock: z.enum(CLOCKS),
  }),
  z.object({
    kind: z.literal("table"),
    name: NAME,
    operator: NAME,
    place: z.int().min(0),
    operation: z.enum(["increase", "decrease"]),
    target: z.object({ name: NAME, places: PLACES }),
    values: z.array(z.object({ start: z.number(), object: NAME, value: z.number() })).min(1),
  }),
]);

/** Whether a draft has every action, predicate and place that an invention names. */
export function fitsDraft(invented: Invented, { operators, predicates, functions }: Domain): boolean {
  const has = (all: Domain["predicates"], name: string, places: readonly (number | string)[]): boolean =>
    all.some((each) => each.name === name && places.every((place) => Number(place) < each.parameters.length));
  const takes = (all: Domain["predicates"], name: string, { length }: readonly number[]): boolean =>
    all.some((each) => each.name === name && each.parameters.length === length);
  switch (invented.kind) {
    case "memory":
      return [...invented.effects, ...invented.needs, ...(invented.counted ? [invented.counted] : [])].every(
        ({ operator, terms }) => has(operators, operator, terms),
      );
    case "definition":
      return has(predicates, invented.predicate, invented.places);
    case "delay":
      return (
        has(operators, invented.operator, invented.places) && takes(predicates, invented.predicate, invented.places)
      );
    case "table":
      return (
        has(operators, invented.operator, [invented.place, ...invented.target.places]) &&
        takes(functions, invented.target.name, invented.target.places)
      );
  }
}
