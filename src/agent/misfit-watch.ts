import type { Mind } from "../cognition/mind.js";
import { unlistedIn } from "../cognition/vocabulary-alignment.js";
import { predicts } from "../learning/evidence/errors.js";
import { fitTo } from "../learning/fit/fit.js";
import { kindsAmong, NO_WORDS, withActionWords, withFactWords, withProblemWords } from "../learning/fit/world-words.js";
import type { State } from "../logic/state.js";
import { namesOf } from "../pddl/formulas.js";
import { parseSignature } from "../pddl/read-signature.js";
import { countWhile, obtain } from "../support/collections.js";
import { printable } from "../support/errors.js";
import { Halt } from "../support/plug-in.js";
import type { TraceEvent } from "../trace/events.js";
import type { Misfit } from "../trace/records.js";

const ADVICE = "to adapt the model to the world, run midca repair with the same model, world and problems";

export function listMisfits(misfits: readonly Pick<Misfit, "text">[]): string {
  return [...misfits.map(({ text }) => printable(`  ${text}`)), ADVICE].join("\n");
}

type Warner = (message: string) => void;

const onConsole: Warner = (message) => console.error(`warning: ${message}`);

/** An experiment makes thousands of agents, and says each thing once. */
const toldTo = new WeakMap<Warner, Set<string>>();

/**
 * Guards an agent that leaves its model's words as they are. It names those that the world does not share, and stops
 * the agent before a literal can get the blame for one of them.
 */
export class MisfitWatch {
  #words = NO_WORDS;
  #misfits: readonly Misfit[] = [];
  /** The predicates that only the world has. */
  #foreign: readonly string[] = [];
  /** For each step that was tried: its event, and the foreign facts about its objects, with their places for the objects. */
  readonly #steps: { readonly event: number; readonly facts: ReadonlySet<string> }[] = [];

  constructor(
    private readonly mind: () => Mind,
    private readonly world: string,
    private readonly warn: Warner = onConsole,
  ) {}

  /** Whether it has reason to `listen`. */
  get isAlert(): boolean {
    return this.#foreign.length > 0;
  }

  open(actions: readonly string[] | undefined): void {
    const { problem, working } = this.mind();
    const events = unlistedIn(this.mind());
    const words = withActionWords(withProblemWords(this.#words, problem), actions?.map(parseSignature), events);
    this.#take(withFactWords(words, working.observed, undefined, kindsAmong(problem.objects)));
  }

  /** Takes in the reply to a step or a wait in the state `before`. */
  hear(before: State): void {
    const { problem, state, store, working } = this.mind();
    const { observed } = working;
    const known = this.#words.predicates;
    for (const [name, { size }] of observed.relations)
      if (size > 0 && !known.some((each) => each.name === name))
        this.#take(withFactWords(this.#words, observed, undefined, kindsAmong(problem.objects)));
    if (this.#foreign.length === 0 || !state.lastAction?.step) return;
    const { args } = this.mind().stepOf(state.lastAction.step);
    const facts = this.#foreign.flatMap((name) =>
      [...before.relation(name).tuples()]
        .map((tuple) => tuple.map((object) => args.indexOf(object)))
        .filter((places) => places.length === 0 || places.some((place) => place >= 0))
        .map((places) => `${name} ${places}`),
    );
    this.#steps.push({ event: store.worldEvent ?? 0, facts: new Set(facts) });
  }

  listen(event: TraceEvent): void {
    const word = event.type === "repair" && this.#wordBehind(event.repair.operator);
    if (word)
      this.#stop(
        `, and ${word} may be why ${event.repair.operator} went wrong, so no other literal is given the blame`,
      );
  }

  /** A foreign predicate that tells the steps which the model gets wrong from those which it gets right. */
  #wordBehind(operator: string): string | undefined {
    if (this.#foreign.length === 0) return undefined;
    const { evidence, model, noise } = this.mind().knowledge;
    const steps = evidence.of(operator).flatMap((experience) => {
      const [isRight, isRefused] = [predicts(model, experience, noise), !experience.after];
      // A refusal that was foreseen has its reason already.
      if (isRight && isRefused) return [];
      return experience.occurrences.flatMap(({ event = 0 }) => {
        const facts = this.#steps[countWhile(this.#steps, (each) => each.event < event) - 1]?.facts;
        return facts ? { isRight, isRefused, facts } : [];
      });
    });
    const [right, wrong] = [true, false].map((side) => steps.filter(({ isRight }) => isRight === side));
    // What goes wrong in every step that is taken depends on nothing.
    if (wrong.length === 0 || (right.length === 0 && !wrong.every(({ isRefused }) => isRefused))) return undefined;
    const separates = (fact: string): boolean => {
      const truth = wrong[0].facts.has(fact);
      return steps.every(({ facts, isRight }) => (facts.has(fact) === truth) !== isRight);
    };
    return [...new Set(steps.flatMap(({ facts }) => [...facts]))].find(separates)?.split(" ")[0];
  }

  #take(heard: typeof NO_WORDS): void {
    if (heard === this.#words) return;
    this.#words = heard;
    const { knowledge, told } = this.mind();
    const { domain, source } = knowledge.draft;
    const predicates = heard.predicates.filter(({ name }) => !told.ignored.includes(name));
    // A model that is its own world can only differ from a problem.
    const world = this.world === source.file ? "a problem" : this.world;
    this.#misfits = fitTo(domain, { ...heard, predicates }, { model: source.file, world }).misfits;
    this.#foreign = namesOf(predicates).filter((name) => !namesOf(domain.predicates).includes(name));
    if (this.#misfits.some(({ isFatal }) => isFatal)) this.#stop("");
    this.#tell();
  }

  #stop(reason: string): never {
    const { file } = this.mind().knowledge.prior.source;
    throw new Halt(`${file} does not fit ${this.world}${reason}:\n${listMisfits(this.#misfits)}`);
  }

  #tell(): void {
    const told = obtain(toldTo, this.warn, () => new Set());
    const fresh = this.#misfits.filter(({ text }) => told.size < told.add(text).size);
    if (fresh.length > 0)
      this.warn(
        `the model's vocabulary differs from the world's, and the agent uses only the model's:\n${listMisfits(fresh)}`,
      );
  }
}
