import { changeableIn } from "../../logic/grounding/ground.js";
import { freshName, isVariable, literalsIn, namesOf } from "../../pddl/formulas.js";
import { printSignature } from "../../pddl/print.js";
import { type Atom, atom, type Domain, type Signature, type Typed } from "../../pddl/syntax.js";
import { LIKENESS, likeness } from "../../support/names.js";
import { type Ledger, pairUp } from "./matching.js";
import type { TypeFit } from "./type-fit.js";
import { countsDiffer, onlyIn } from "./wording.js";
import type { WorldWords } from "./world-words.js";

type Heard = WorldWords["predicates"][number];

/** One of the draft's predicates as the world has it. `sources` gives, for each of its positions, the draft's. */
interface Counterpart {
  readonly signature: Signature;
  readonly sources: readonly (number | undefined)[];
}

const ALIKE = 0.6;

/** A draft's predicates in a world's words. One that the world has not used yet stays, as it may come to. */
export class PredicateFit {
  readonly predicates: readonly Signature[];
  readonly renamed = new Map<string, string>();
  /** Those that only the world has. */
  readonly adopted: readonly string[];
  readonly #counterparts = new Map<string, Counterpart>();
  /** The predicates that some operator needs or changes. */
  readonly #used: ReadonlySet<string>;

  constructor(
    draft: Domain,
    words: WorldWords,
    private readonly types: TypeFit,
    private readonly ledger: Ledger,
  ) {
    const needed = draft.operators.flatMap(({ precondition }) => literalsIn(precondition));
    this.#used = new Set([...changeableIn(draft), ...needed.map((literal) => literal.atom.predicate)]);
    const pairs = this.#match(draft, words);
    const own = draft.predicates.map((predicate) => {
      const heard = pairs.get(predicate) ?? words.predicates.find(({ name }) => name === predicate.name);
      const parameters = predicate.parameters.map(({ name, types: written }) => ({
        name,
        types: types.rename(written),
      }));
      const counterpart = heard
        ? this.#counterpartOf({ ...predicate, parameters }, heard)
        : { signature: { ...predicate, parameters }, sources: [...parameters.keys()] };
      this.#counterparts.set(predicate.name, counterpart);
      return counterpart.signature;
    });
    const adopted = words.predicates
      .filter(({ name }) => !namesOf(own).includes(name))
      .map(({ name, slots }) => ({
        name,
        parameters: this.#completed(
          slots.map(() => undefined),
          slots,
        ),
      }));
    for (const { name, parameters } of adopted)
      ledger.misfits.push({
        word: name,
        text: onlyIn(ledger.world, ledger.model, "predicate", name),
        remedy: `declared ${printSignature({ name, parameters })}`,
      });
    this.adopted = namesOf(adopted);
    this.predicates = [...own, ...adopted];
  }

  /** An argument that the draft lacks is the one variable that fits there. Without such, or with a stranger in it, the atom is lost. */
  translate({ predicate, args }: Atom, scope: readonly Typed[]): Atom | undefined {
    const { signature, sources } = this.#counterparts.get(predicate) ?? {};
    const terms =
      sources?.map((source, i) => {
        if (source !== undefined) return args[source];
        const wanted = (signature as Signature).parameters[i].types;
        const fitting = scope.filter(
          ({ name, types }) => !args.includes(name) && this.types.hierarchy.overlap(types, wanted),
        );
        return fitting.length === 1 ? fitting[0].name : "?";
      }) ?? args;
    const isBound = terms.every((term) => !isVariable(term) || namesOf(scope).includes(term));
    return isBound ? atom(signature?.name ?? predicate, ...terms) : undefined;
  }

  /** By name, or by what steps have shown. Like types are no evidence: such a word is left for an edit to replace. */
  #match(draft: Domain, words: WorldWords): Map<Signature, Heard> {
    const ours = draft.predicates.filter(
      ({ name }) => ![...words.predicates, ...draft.axioms].some((each) => each.name === name),
    );
    const theirs = words.predicates.filter(({ name }) => !namesOf(draft.predicates).includes(name));
    const fitsWhole = (our: Signature, { slots }: Heard): boolean =>
      our.parameters.length === slots.length && !this.#sourcesOf(our, slots).includes(undefined);
    return pairUp(ours, theirs, (our, their) => {
      const isShown = words.synonyms.some(
        ({ of, draft: a, world: b }) => of === "predicate" && a === our.name && b === their.name,
      );
      const alike = likeness(our.name, their.name);
      return alike >= LIKENESS.sameStems || (alike >= ALIKE && fitsWhole(our, their)) ? 1 + alike : Number(isShown);
    });
  }

  #fits({ types }: Typed, kinds: readonly string[]): boolean {
    const [own, seen] = [this.types.translate(types), this.types.typesOf(kinds)];
    return seen.length === 0 || !this.types.isInhabited(own) || this.types.hierarchy.overlap(own, seen);
  }

  #sourcesOf({ parameters }: Signature, slots: Heard["slots"]): (number | undefined)[] {
    const pairs = pairUp([...slots.keys()], [...parameters.keys()], (slot, source) => {
      if (!this.#fits(parameters[source], slots[slot])) return 0;
      // What a draft leaves out is mostly who acts, and that mostly comes first.
      const isInPlace = slots.length - slot === parameters.length - source;
      return 1 + Number(!parameters[source].types.includes("object")) + Number(isInPlace) / 2;
    });
    return slots.map((_, slot) => pairs.get(slot));
  }

  #counterpartOf(own: Signature, { name, slots }: Heard): Counterpart {
    const { ledger, types } = this;
    const found = this.#sourcesOf(own, slots);
    const isSameArity = own.parameters.length === slots.length;
    const isInOrder =
      isSameArity && (found.includes(undefined) || own.parameters.every((each, i) => this.#fits(each, slots[i])));
    const sources = isInOrder ? [...slots.keys()] : found;
    const parameters = this.#completed(
      sources.map((source) => own.parameters[source ?? -1]),
      slots,
    );
    const signature = { name, parameters };
    const report = (text: string, remedy: string): number =>
      ledger.misfits.push({ word: name, text, remedy, isFatal: this.#used.has(own.name) });
    if (name !== own.name) {
      this.renamed.set(own.name, name);
      ledger.misfits.push({
        word: name,
        text: `the predicate ${own.name} of ${ledger.model} is ${name} in ${ledger.world}`,
        remedy: "renamed it",
      });
    }
    const remedy = `made it ${printSignature(signature)}`;
    if (!isSameArity) report(countsDiffer(ledger, own.name, "argument", own.parameters.length, slots.length), remedy);
    else if (!isInOrder)
      report(`${own.name} has its arguments in one order in ${ledger.model} and in another in ${ledger.world}`, remedy);
    else if (!types.isUntyped && parameters.some((each, i) => each.types !== own.parameters[i].types))
      ledger.blemishes.push({
        word: name,
        text: `${ledger.world} says ${name} of other types than ${ledger.model} declares`,
        remedy,
      });
    return { signature, sources };
  }

  /** The draft's parameters, widened to take what the world has put there, and new ones for the gaps. */
  #completed(own: readonly (Typed | undefined)[], slots: Heard["slots"]): Typed[] {
    const taken = own.flatMap((each) => each?.name ?? []);
    return own.map((parameter, i) => {
      const seen = this.types.typesOf(slots[i]);
      if (parameter && this.types.hierarchy.within(seen, parameter.types)) return parameter;
      const kept = parameter && this.types.isInhabited(parameter.types) ? parameter.types : [];
      const types = this.types.cover([...seen, ...kept]);
      const name = parameter?.name ?? freshName(types[0] === "object" ? "?x" : `?${types[0][0]}`, taken);
      taken.push(name);
      return { name, types };
    });
  }
}
