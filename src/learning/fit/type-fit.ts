import { namesOf } from "../../pddl/formulas.js";
import { printTyped } from "../../pddl/print.js";
import type { Domain, Typed } from "../../pddl/syntax.js";
import { TypeHierarchy } from "../../pddl/types.js";
import { maxBy, uniqueBy } from "../../support/collections.js";
import { likeness } from "../../support/names.js";
import { type Ledger, pairUp } from "./matching.js";
import { onlyIn } from "./wording.js";
import { constantOf, type WorldWords } from "./world-words.js";

const ALIKE = 0.75;

/** A draft's types and constants in a world's words. A world names its types, but does not say which are kinds of which. */
export class TypeFit {
  readonly types: readonly Typed[];
  readonly constants: readonly Typed[];
  readonly hierarchy: TypeHierarchy;
  /** Whether the world has no types at all. */
  readonly isUntyped: boolean;
  /** The types that some object is declared with. */
  readonly #kinds: readonly string[];
  readonly #renamed: ReadonlyMap<string, string>;

  constructor(
    private readonly draft: Domain,
    private readonly words: WorldWords,
    private readonly ledger: Ledger,
  ) {
    const declared = words.kinds.filter((kind) => !constantOf(kind));
    const listed = words.actions?.flatMap(({ parameters }) => parameters.flatMap(({ types }) => types)) ?? [];
    const theirs = [...new Set([...declared, ...listed])].filter((type) => type !== "object");
    const ours = [...new TypeHierarchy(draft.types).names()].filter((type) => type !== "object");
    this.isUntyped = theirs.length === 0 && declared.length > 0;
    this.#renamed = this.#matchNames(
      ours.filter((type) => !theirs.includes(type)),
      theirs.filter((type) => !ours.includes(type)),
    );
    const adopted = theirs.filter((type) => !ours.includes(type) && ![...this.#renamed.values()].includes(type));
    for (const type of adopted)
      ledger.misfits.push({
        word: type,
        text: onlyIn(ledger.world, ledger.model, "type", type),
        remedy: "declared it",
      });
    if (this.isUntyped && ours.length > 0)
      ledger.misfits.push({
        word: ours[0],
        text: `${ledger.model} has the types ${ours.join(", ")}, but in ${ledger.world} no object has a type`,
        remedy: "dropped the types",
        isFatal:
          draft.constants.length === 0 &&
          draft.operators.some(({ parameters }) => parameters.some(({ types }) => !types.includes("object"))),
      });
    const own = draft.types.map(({ name, types }) => ({
      name: this.#nameOf(name),
      types: types.map((each) => this.#nameOf(each)),
    }));
    this.types = this.isUntyped
      ? []
      : this.#withSubtypes([...own, ...adopted.map((name) => ({ name, types: ["object"] }))], declared);
    this.hierarchy = new TypeHierarchy(this.types);
    this.constants = this.#fitConstants();
    this.#kinds = [...declared, ...this.constants.flatMap(({ types }) => types)];
  }

  /** The draft's types under the world's names. One that the world has no object of gives way to the nearest that it has. */
  translate(types: readonly string[]): readonly string[] {
    const named = types.map((type) => this.#nameOf(type));
    const isListed = (type: string): boolean =>
      this.words.actions?.some(({ parameters }) => parameters.some((each) => each.types.includes(type))) ?? true;
    return [
      ...new Set(
        named.map(
          (type) =>
            [...this.hierarchy.ancestors(type)].find(
              (each) => each !== "object" && (isListed(each) || this.isInhabited([each])),
            ) ?? "object",
        ),
      ),
    ];
  }

  /** The same, but a type with no object stays, since other problems may have some. */
  rename(types: readonly string[]): readonly string[] {
    return types.map((type) => this.#nameOf(type));
  }

  isInhabited(types: readonly string[]): boolean {
    return this.#kinds.some((kind) => this.hierarchy.within([kind], types));
  }

  /** The types of these kinds of object. A constant whose type is unknown has no say. */
  typesOf(kinds: readonly string[]): string[] {
    return kinds.flatMap((kind) => {
      const constant = this.constants.find(({ name }) => name === constantOf(kind));
      return constant ? constant.types.filter((type) => type !== "object") : kind;
    });
  }

  /** The narrowest type that takes all of these. */
  cover(types: readonly string[]): string[] {
    const common = [...this.hierarchy.ancestors(types[0] ?? "object")].filter((each) =>
      this.hierarchy.within(types, [each]),
    );
    return [maxBy(common, (each) => this.hierarchy.ancestors(each).size) ?? "object"];
  }

  #nameOf(type: string): string {
    return this.isUntyped ? "object" : (this.#renamed.get(type) ?? type);
  }

  /** By their spelling, or by standing in the same places of the same predicates and actions. */
  #matchNames(ours: readonly string[], theirs: readonly string[]): Map<string, string> {
    const { draft, words, ledger } = this;
    const places = [
      ...words.predicates.map(
        ({ name, slots }) => [draft.predicates.find((each) => each.name === name), slots] as const,
      ),
      ...(words.actions ?? []).map(
        ({ name, parameters }) =>
          [draft.operators.find((each) => each.name === name), parameters.map(({ types }) => types)] as const,
      ),
    ].flatMap(([own, slots]) =>
      own?.parameters.length === slots.length
        ? slots.map((kinds, i) => [own.parameters[i].types.join(), kinds.join()])
        : [],
    );
    const hierarchy = new TypeHierarchy(draft.types);
    const isParent = (type: string): boolean => words.kinds.some((kind) => hierarchy.within([kind], [type]));
    const pairs = pairUp(ours, theirs, (our, their) => {
      const own = places.filter(([type]) => type === our);
      const share = own.filter(([, kind]) => kind === their).length / own.length;
      const isUsedAlike = share > 0.5 && (!isParent(our) || !words.kinds.includes(their));
      return likeness(our, their) >= ALIKE ? 1 + likeness(our, their) : isUsedAlike ? share : 0;
    });
    for (const [our, their] of pairs)
      ledger.misfits.push({
        word: their,
        text: `the type ${our} of ${ledger.model} is ${their} in ${ledger.world}`,
        remedy: "renamed it",
        isFatal: draft.operators.some(({ parameters }) =>
          parameters.some(({ types }) => hierarchy.overlap(types, [our])),
        ),
      });
    return pairs;
  }

  #withSubtypes(declared: readonly Typed[], kinds: readonly string[]): readonly Typed[] {
    const { words, ledger } = this;
    const before = new TypeHierarchy(declared);
    const proven = words.subtypes.filter(
      ({ kind, type }) => !constantOf(kind) && before.has(type) && !before.within([kind], [type]),
    );
    if (proven.length === 0) return declared;
    for (const { kind, type } of proven)
      ledger.misfits.push({
        word: kind,
        text: `${ledger.world} takes a ${kind} for a ${type}, and ${ledger.model} does not`,
        remedy: `made ${kind} a kind of ${type}`,
      });
    const edges = [...declared, ...proven.map(({ kind, type }) => ({ name: kind, types: [type] }))];
    return asTree(edges, kinds);
  }

  #fitConstants(): Typed[] {
    const { draft, words, ledger } = this;
    const own = draft.constants.map(({ name, types }) => ({ name, types: this.rename(types) }));
    const adopted = words.kinds
      .flatMap((kind) => constantOf(kind) ?? [])
      .filter((name) => !namesOf(own).includes(name))
      .map((name) => ({ name, types: this.#guessType(`=${name}`) }));
    for (const constant of adopted)
      ledger.misfits.push({
        word: constant.name,
        text: onlyIn(ledger.world, ledger.model, "constant", constant.name),
        remedy: `declared ${printTyped([constant])}`,
      });
    return [...own, ...adopted].map((constant) => {
      const proven = words.subtypes.filter(({ kind }) => constantOf(kind) === constant.name).map(({ type }) => type);
      const type = proven.findLast(
        (each) => this.hierarchy.has(each) && !this.hierarchy.within(constant.types, [each]),
      );
      if (!type) return constant;
      ledger.misfits.push({
        word: constant.name,
        text: `${ledger.world} takes ${constant.name} for a ${type}, and ${ledger.model} does not`,
        remedy: "gave it that type",
      });
      return { name: constant.name, types: [type] };
    });
  }

  /** A constant is like the objects that stand where it does, or else what the draft expects there. */
  #guessType(constant: string): readonly string[] {
    const guesses = this.words.predicates.flatMap(({ name, slots }) =>
      slots.flatMap((kinds, i) => {
        if (!kinds.includes(constant)) return [];
        const others = kinds.filter((kind) => !constantOf(kind));
        const expected = this.draft.predicates.find((each) => each.name === name)?.parameters[i]?.types ?? [];
        return others.length === 1 ? others : this.rename(expected);
      }),
    );
    return [guesses.find((type) => type !== "object") ?? "object"];
  }
}

/** Few planners read a type with two parents. So where one parent's kinds are all the other's, it goes under that. */
function asTree(edges: readonly Typed[], kinds: readonly string[]): Typed[] {
  const all = [...edges];
  const parentsOf = (type: string): string[] => [
    ...new Set(all.flatMap(({ name, types }) => (name === type ? types : []))),
  ];
  let hierarchy = new TypeHierarchy(all);
  for (const name of new Set(namesOf(edges))) {
    for (const lower of parentsOf(name)) {
      for (const upper of parentsOf(name)) {
        const isUnder = kinds.every((kind) => !hierarchy.within([kind], [lower]) || hierarchy.within([kind], [upper]));
        if (!isUnder || hierarchy.overlap([lower], [upper])) continue;
        all.push({ name: lower, types: [upper] });
        hierarchy = new TypeHierarchy(all);
      }
    }
  }
  const isDirect = ({ name, types: [parent] }: Typed): boolean =>
    !parentsOf(name).some((other) => other !== parent && other !== name && hierarchy.within([other], [parent]));
  return uniqueBy(all.filter(isDirect), ({ name, types }) => `${name} ${types}`);
}
