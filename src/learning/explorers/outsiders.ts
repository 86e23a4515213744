import { Universe } from "../../logic/universe.js";
import { atom, type Domain, not, type Typed } from "../../pddl/syntax.js";
import { TypeHierarchy } from "../../pddl/types.js";
import { constantOf, type WorldWords } from "../fit/world-words.js";
import { OUTSIDER_CHANCE } from "../priors.js";
import type { Candidate } from "./candidates.js";

/** That a parameter does not take a kind of object. A world does not say which types are kinds of which, so it may be wrong. */
export interface Exclusion extends Candidate {
  readonly kind: string;
  readonly type: string;
  readonly prior: number;
}

/** The same objects, where each constant is also a kind of its own. */
export function withKinds(domain: Domain, { objects }: Universe): Universe {
  return new Universe(domain, [...objects, ...domain.constants.map(({ name }) => ({ name, types: [`=${name}`] }))]);
}

function chanceIn(draft: Domain, domain: Domain, words: WorldWords): (kind: string, type: string) => number {
  const [written, hierarchy] = [draft, domain].map(({ types }) => new TypeHierarchy(types));
  const typesOf = (kind: string): readonly string[] =>
    domain.constants.find(({ name }) => name === constantOf(kind))?.types ?? [kind];
  const slots = words.predicates.flatMap(({ name, slots: own }) =>
    own.map((kinds, i) => ({
      kinds,
      declared: draft.predicates.find((each) => each.name === name)?.parameters[i]?.types[0],
    })),
  );
  return (kind, type) => {
    const members = words.kinds.filter((each) => hierarchy.within(typesOf(each), [type]));
    if (members.includes(kind)) return OUTSIDER_CHANCE.none;
    if (constantOf(kind)) return OUTSIDER_CHANCE[typesOf(kind).includes("object") ? "likely" : "none"];
    if (kind === "object" || hierarchy.within([type], [kind])) return OUTSIDER_CHANCE.none;
    const own = slots.filter(({ kinds }) => kinds.includes(kind));
    if (members.length === 0 || own.some(({ declared }) => declared === type)) return OUTSIDER_CHANCE.likely;
    const isNeighbour = own.some(({ kinds }) => kinds.some((each) => members.includes(each)));
    // A type that no object is declared with is there only to have others under it.
    const isAbstract = !words.kinds.includes(type);
    if (!written.has(kind) || !written.has(type))
      return OUTSIDER_CHANCE[isNeighbour && isAbstract ? "likely" : isNeighbour || isAbstract ? "possible" : "none"];
    const isPlaced = written.ancestors(kind).size > 2;
    return OUTSIDER_CHANCE[
      !isAbstract ? "none" : isNeighbour && !isPlaced ? "possible" : isNeighbour || !isPlaced ? "remote" : "none"
    ];
  };
}

/** The exclusions that are in any doubt. */
export function exclusionsFor(
  parameters: readonly Typed[],
  draft: Domain,
  domain: Domain,
  words: WorldWords,
): Exclusion[] {
  const chanceOf = chanceIn(draft, domain, words);
  return parameters.flatMap(({ name, types: [type] }, position) =>
    words.kinds
      .filter((kind) => chanceOf(kind, type) > 0)
      .map(
        (kind): Exclusion => ({
          kind,
          type,
          prior: 1 - chanceOf(kind, type),
          formula: not(atom(kind, name)),
          text: `${name} not to be ${constantOf(kind) ?? `of the type ${kind}`}`,
          literal: undefined,
          positions: [position],
          holds: ({ universe }, args) => !universe.members([kind]).has(args[position]),
        }),
      ),
  );
}
