import { stepOf } from "../../logic/step.js";
import { conjuncts } from "../../pddl/formulas.js";
import { TypeHierarchy } from "../../pddl/types.js";
import { groupBy, obtain } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import type { Experience, Occurrence } from "../evidence/experience.js";
import { isPossible, WAIT } from "../evidence/transition.js";
import { Histories } from "../invention/history.js";
import { Places } from "../invention/places.js";
import { Roles, type SortedAction } from "../invention/roles.js";
import { OUTCOME, type StepExample } from "../invention/tally.js";
import { type CountedExample, Counts } from "./counters.js";
import type { InventionGrounds } from "./grounds.js";
import type { OutcomeQuestion } from "./questions.js";
import { placesOfLists } from "./retrack.js";

/** Of each answer to each question, the latest so many steps are examples. */
const MOST_EXAMPLES = 600;

/** A step of an episode, as an example for one question. */
export interface ActedExample extends CountedExample {
  readonly within: Experience;
  /** The hash of the state that its episode started in. */
  readonly start: number;
}

/** The draft's operators, by the sorts of their parameters: their types, or where they have none, the objects and facts that they share. */
export function actionsIn({ draft, evidence }: InventionGrounds): SortedAction[] {
  const [places, hierarchy] = [new Places(), new TypeHierarchy(draft.types)];
  for (const { name, parameters, precondition } of draft.operators)
    parameters.forEach(({ name: variable, types }, i) => {
      const keys = types.includes("object")
        ? [
            ...evidence.of(name).flatMap((each) => (isPossible(each) ? each.step.args[i] : [])),
            ...conjuncts(precondition).flatMap((part) =>
              part.kind === "atom" && part.args.includes(variable)
                ? `${part.predicate} ${part.args.indexOf(variable)}`
                : [],
            ),
          ]
        : [...hierarchy.names()].flatMap((type) => (hierarchy.within([type], types) ? `- ${type}` : []));
      for (const key of new Set(keys)) places.link(name, i, key);
    });
  const names = new Map<object, string>();
  return draft.operators.map(({ name, parameters }) => ({
    name,
    sorts: parameters.map((_, i) => obtain(names, places.sortOf(name, i), () => `s${names.size}`)),
  }));
}

/** A question about an effect has the roles of its operator, which can only need a fact. */
export function rolesFor(questions: readonly OutcomeQuestion[], grounds: InventionGrounds): Roles {
  const actions = actionsIn(grounds);
  const asked = questions.flatMap(({ name, operator }) =>
    name === operator.name ? [] : { ...(actions.find((each) => each.name === operator.name) as SortedAction), name },
  );
  return new Roles([...actions, ...asked]);
}

/** The steps that answer some questions, each with what came before it in its episode. */
export function* examplesFor(
  questions: readonly OutcomeQuestion[],
  roles: Roles,
  grounds: InventionGrounds,
): Work<ActedExample[]> {
  const { evidence, tracker, model } = grounds;
  const asked = new Map<Occurrence, [OutcomeQuestion, boolean][]>();
  for (const question of questions)
    for (const [answer, own] of groupBy(question.answers, ([, each]) => each))
      for (const entry of own
        .flatMap(([{ occurrences }]) => occurrences)
        .sort((a, b) => a.time - b.time)
        .slice(-MOST_EXAMPLES))
        obtain(asked, entry, () => []).push([question, answer]);
  const placed = [...placesOfLists(evidence, tracker)].filter(
    ([, { follows, mayBeStart }]) => !(follows && mayBeStart),
  );
  const lists = groupBy(placed, ([, { follows }]) => follows);

  const examples: ActedExample[] = [];
  let [histories, counts] = [new Histories(roles), new Counts(roles)];
  const note = (entry: Occurrence, start: number): void => {
    for (const [{ name }, answer] of asked.get(entry) ?? []) {
      const step = stepOf(name, entry.step.args);
      const outcome: StepExample["outcome"] = answer ? OUTCOME.taken : OUTCOME.refused;
      const past = { histories: histories.before(step), counts: counts.before(step) };
      examples.push({ id: examples.length, operator: name, outcome, within: entry.experience, start, ...past });
    }
  };
  for (const [list] of lists.get(undefined) ?? []) note(list, tracker.reported(list.before).hash);
  for (const episode of evidence.episodes) {
    [histories, counts] = [new Histories(roles), new Counts(roles)];
    const start = episode.length > 0 ? tracker.reported(episode[0].before).hash : 0;
    for (const entry of episode) {
      note(entry, start);
      if (entry.after && entry.step !== WAIT && !tracker.hasSlipped(entry, model))
        for (const each of [histories, counts]) each.take(entry.step);
      for (const [list] of lists.get(entry) ?? []) note(list, start);
    }
    yield;
  }
  return examples;
}
