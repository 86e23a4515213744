import type { Mind } from "../cognition/mind.js";
import type { Explanations } from "../learning/proposers/all.js";
import { placedIn } from "../support/plug-in.js";
import type { Random } from "../support/random.js";
import { tellPath } from "../trace/meta-sentences.js";
import { MetaAgenda } from "./agenda.js";
import { contextOf } from "./context.js";
import { Controller } from "./control.js";
import { diagnoseShortages } from "./diagnose.js";
import { evaluateMetaGoals } from "./evaluate.js";
import { noteGrowth, noteHiddenState } from "./growth.js";
import { intendMetaGoals } from "./intend.js";
import { detect, interpret, type OpenFailure } from "./interpret.js";
import type { Introspection, MentalTransition, View } from "./introspection/introspection.js";
import type { MetaLibrary } from "./library.js";
import { Monitor } from "./monitor.js";
import type { MetaPlanner } from "./plan.js";
import { hasSurprise, weighDuration, weighSurprise } from "./weigh.js";
import { checkMethods, weighMethods } from "./weigh-methods.js";
import { weighRules } from "./weigh-rules.js";

/** What the meta level keeps from one episode to the next. */
export interface MetaLevel {
  readonly library: MetaLibrary;
  readonly explanations: Explanations;
  readonly planner: MetaPlanner;
  readonly random: Random;
}

/** The meta cycle of one episode. */
export class MetaCycle {
  readonly #agenda: MetaAgenda;
  readonly #monitor: Monitor;
  readonly #controller: Controller;
  /** The last mental action of the phase that is being reflected on. */
  #latest: Pick<MentalTransition, "event" | "phase"> = { event: 0, phase: "perceive" };

  constructor(
    private readonly level: MetaLevel,
    private readonly mind: Mind,
    private readonly trace: Introspection,
  ) {
    const { library, explanations, random } = level;
    const agenda = new MetaAgenda(mind.store, mind.knowledge, library);
    this.#agenda = agenda;
    this.#monitor = new Monitor(library, trace, mind.knowledge.trackRecord);
    this.#controller = new Controller(agenda, mind, (goal) =>
      contextOf(mind, {
        random,
        explanations,
        vocabulary: library.vocabulary,
        view: () => this.#present,
        reason: tellPath(agenda.metaXpOf(goal).data, goal),
      }),
    );
  }

  get #present(): View {
    const { event, phase } = this.#latest;
    return { event, phase, state: this.trace.state, trace: this.trace };
  }

  /** Runs a whole cycle on the trace of one cognitive phase, and says whether it had a goal. With nothing to do, it is over at once. */
  run(): false | Promise<boolean> {
    const { mind } = this;
    const reports = this.trace.takeReports();
    const { phase } = mind.store.state;
    if (mind.life) {
      if (phase === "evaluate") weighRules(mind, mind.life, this.level.explanations);
      return this.#reflect();
    }
    const inquiry =
      reports.length > 0
        ? diagnoseShortages(reports, mind).then(() =>
            weighMethods(reports, mind, this.level.explanations, this.trace.tally.rehearsal !== undefined),
          )
        : phase === "interpret" && hasSurprise(mind)
          ? weighSurprise(mind, this.level.explanations)
          : phase === "evaluate"
            ? (weighDuration(mind, this.level.explanations) ??
              noteGrowth(mind) ??
              checkMethods(mind, this.level.explanations) ??
              noteHiddenState(mind, this.level.explanations))
            : undefined;
    if (!inquiry) return this.#reflect();
    return inquiry.then(
      () => this.#reflect(),
      (error: unknown) => Promise.reject(placedIn("meta-level interpret", error)),
    );
  }

  /** Gives up the goals that are still open. */
  end(reason: string): void {
    for (const goal of this.#agenda.goals) this.#agenda.close(goal, "abandoned", reason);
  }

  #reflect(): false | Promise<boolean> {
    const agenda = this.#agenda;
    const transitions = this.trace.takeTransitions();
    this.#latest = transitions.at(-1) ?? this.#latest;
    const sightings = this.#monitor.check(transitions);
    agenda.weighing = this.trace.tally.weighing?.id;
    const waiting = sightings.length > 0 ? interpret(detect(sightings, agenda), agenda) : undefined;
    if (agenda.goals.length === 0) return false;
    evaluateMetaGoals(transitions, agenda, this.trace);
    return this.#pursue(waiting ?? []).catch((error: unknown) => Promise.reject(placedIn("meta-level control", error)));
  }

  /** Works on the goals, and then on those of the failures that were waiting or have been reopened, until none is left. */
  async #pursue(first: readonly OpenFailure[]): Promise<true> {
    const agenda = this.#agenda;
    let waiting = first;
    for (let goals = intendMetaGoals(agenda.goals); goals.length + waiting.length > 0; ) {
      for (const goal of goals) {
        if (!goal.steps) await this.level.planner.plan(goal, agenda, this.#present);
        await this.#controller.control(goal.id);
      }
      const known = agenda.goals.length;
      waiting = interpret([...waiting, ...agenda.reopened.splice(0)], agenda, this.trace);
      goals = intendMetaGoals(agenda.goals.slice(known));
    }
    return true;
  }
}
