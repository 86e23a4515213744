import type { Formula, Operator } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import { mentions } from "../../trace/filter.js";
import type { StepPattern } from "./step-pattern.js";
import type { StepWithBeliefs } from "./step-with-beliefs.js";

const MAX_TURNS_KEPT = 10_000;

/** The turns of one episode: the moments at which the agent acted or waited, and its last. */
interface Turns {
  readonly turns: StepWithBeliefs[];
  last: StepWithBeliefs;
  taken?: StepWithBeliefs;
}

/** Finds the turn at which to ask about a step that was not taken. */
export class TurnFinder {
  #episode: Turns | undefined;
  #best: { readonly episode: Turns; readonly rank: number } | undefined;
  /** With `at`: the turn that this event belongs to, or else the next. */
  #asked: StepWithBeliefs | undefined;

  constructor(
    private readonly pattern: StepPattern,
    private readonly at?: number,
  ) {}

  /** Whether reading on cannot change the answer. */
  get isDone(): boolean {
    return this.#asked !== undefined;
  }

  see(moment: StepWithBeliefs): void {
    const { event } = moment;
    const isPast = this.at !== undefined && event.id > this.at;
    if (event.type === "episode" && isPast) this.#asked ??= this.#episode?.last;
    if (this.#asked) return;
    if (event.type === "episode") {
      this.#settle();
      this.#episode = { turns: [], last: moment };
    }
    const episode = this.#episode as Turns;
    episode.last = moment;
    if (event.type === "world" && !event.look) {
      if (this.at !== undefined) episode.turns.length = 0;
      if (episode.turns.length < MAX_TURNS_KEPT) episode.turns.push(moment);
      if (event.step && this.pattern.matches(event.step)) episode.taken ??= moment;
    }
    const isActing = event.type === "world" || (event.type === "mental" && event.action === "act");
    if (isActing && (isPast || event.id === this.at)) this.#asked = episode.turns.at(-1);
  }

  /** An episode counts for more if it has the step's words, and then if the step was not taken in it. */
  #settle(): void {
    const episode = this.#episode;
    if (!episode || this.at !== undefined) return;
    const { beliefs, header } = episode.last;
    const { name, objects } = this.pattern;
    const isKnown = (word: string): boolean =>
      beliefs.setting.objects.some((each) => each.name === word) || mentions(header.model, word);
    const rank = 2 * Number([name, ...objects].every(isKnown)) + Number(!episode.taken);
    if (rank >= (this.#best?.rank ?? 0)) this.#best = { episode, rank };
  }

  /** With no `at`, it is the turn that took the step, or the first at which it seemed possible, or else the first with a plan. */
  get turn(): StepWithBeliefs {
    if (this.at !== undefined) return this.#asked ?? (this.#episode as Turns).last;
    this.#settle();
    const { turns, last, taken } = this.#best?.episode ?? (this.#episode as Turns);
    const possibilities = new Map<Operator, Formula>();
    const isPossible = ({ beliefs: { dynamics }, before }: StepWithBeliefs): boolean => {
      const operator = dynamics.operator(this.pattern.name);
      const possibility = operator && obtain(possibilities, operator, () => this.pattern.possibility(operator));
      return possibility !== undefined && dynamics.holds(possibility, before.world);
    };
    const planned = turns.filter(({ before: { plan } }) => plan && !plan.probe);
    return taken ?? planned.find(isPossible) ?? turns.find(isPossible) ?? planned[0] ?? turns[0] ?? last;
  }
}
