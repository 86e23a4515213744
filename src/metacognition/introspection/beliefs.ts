import { Lexicon } from "../../cognition/lexicon.js";
import { planCost } from "../../logic/cost.js";
import { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import { parseStep } from "../../logic/step.js";
import { Universe, withObjects } from "../../logic/universe.js";
import { namesOf, untyped } from "../../pddl/formulas.js";
import { parseDomain, parseOperator } from "../../pddl/read-domain.js";
import { parseOpenMetric } from "../../pddl/read-open-problem.js";
import { withOperator } from "../../pddl/rewrite.js";
import type { Domain, Typed } from "../../pddl/syntax.js";
import type { PlanningSetting } from "../../planning/planner.js";
import type { EventData, TraceEvent } from "../../trace/events.js";
import { mentions } from "../../trace/filter.js";
import type { RecordedReply } from "../../trace/inputs.js";
import type { Plan } from "../../trace/mental-state.js";

const TEACHING = ["header", "reconfiguration", "refit", "repair", "odds", "episode"] as const;

export function changesBeliefs(event: TraceEvent): event is TraceEvent<(typeof TEACHING)[number] | "world"> {
  return event.type === "world" ? event.met !== undefined : (TEACHING as readonly string[]).includes(event.type);
}

/** The model and the problem as a trace gives them. They are read only when a fact needs them. */
export class Beliefs {
  #model: Domain | string = "";
  #unread: readonly { readonly text: string; readonly objects: readonly Typed[] }[] = [];
  #episode: EventData["episode"] | undefined;
  #dynamics: Dynamics | undefined;
  #lexicon: Lexicon | undefined;

  /** Takes in an event. */
  see(event: TraceEvent): void {
    if (!changesBeliefs(event)) return;
    if (event.type === "episode") this.#begin(event);
    if (event.type === "episode" || event.type === "world") this.#meet(event.met);
    else if (event.type === "repair" || event.type === "odds") {
      const { after } = event.type === "repair" ? event.repair : event;
      this.#unread = [...this.#unread, { text: after, objects: this.#objects }];
      this.#dynamics = undefined;
    } else {
      [this.#model, this.#unread] = [event.model, []];
      [this.#dynamics, this.#lexicon] = [undefined, undefined];
    }
  }

  /** The same beliefs, which later events leave as they are. */
  copy(): Beliefs {
    const copy = new Beliefs();
    [copy.#model, copy.#unread, copy.#episode] = [this.#model, this.#unread, this.#episode];
    return copy;
  }

  #begin(episode: EventData["episode"]): void {
    this.#episode = episode;
    this.#lexicon = undefined;
    if (!this.#dynamics?.universe.isOf(episode.objects)) this.#dynamics = undefined;
  }

  #meet(met: RecordedReply["met"]): void {
    if (met && this.#episode) this.#begin({ ...this.#episode, objects: withObjects(this.#episode.objects, met) });
  }

  get #objects(): readonly Typed[] {
    return this.#episode?.objects ?? [];
  }

  get dynamics(): Dynamics {
    if (this.#dynamics) return this.#dynamics;
    let model = typeof this.#model === "string" ? parseDomain(this.#model, "the trace's model").domain : this.#model;
    for (const { text, objects } of this.#unread) {
      // A user's learner may name the problem's objects.
      const named = objects.filter(({ name }) => mentions(text, name));
      const operator = parseOperator(
        text,
        { ...model, constants: [...model.constants, ...untyped(namesOf(named))] },
        "a repair",
      );
      if (operator) model = withOperator(model, operator);
    }
    [this.#model, this.#unread] = [model, []];
    this.#dynamics = new Dynamics(model, new Universe(model, this.#objects));
    return this.#dynamics;
  }

  get lexicon(): Lexicon {
    this.#lexicon ??= new Lexicon(this.dynamics.domain, this.#objects, this.#episode?.view !== undefined);
    return this.#lexicon;
  }

  /** The problem's objects, and how it measures plans. */
  get setting(): PlanningSetting {
    const { problem = "", values, metric, objective } = this.#episode ?? {};
    return { objects: this.#objects, values, metric: parseOpenMetric({ metric, objective }, problem) };
  }

  costOf({ steps }: Plan, from: State): number {
    return planCost(steps.map(parseStep), this.dynamics, this.setting, from);
  }
}
