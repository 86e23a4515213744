import type { ComponentChildren, JSX } from "preact";
import type { StateChange } from "../../logic/state.js";
import { plural } from "../../support/prose.js";
import type { MentalState } from "../../trace/mental-state.js";
import { withoutValues } from "../../trace/value-changes.js";
import { namesOfFacts } from "../../trace/value-sentences.js";
import { Folded } from "./folded.js";
import { type At, Card, Checkbox, Chip, isChecked } from "./parts.js";
import { valueChips } from "./values.js";

const MAX_LISTED = 16;

const NAMES: Readonly<Record<keyof MentalState, string>> = {
  goals: "current goals",
  agenda: "agenda",
  plan: "plan",
  world: "world state",
  discrepancies: "discrepancies",
  explanations: "explanations",
  lastAction: "last action",
};

function listed(items: readonly ComponentChildren[]): ComponentChildren {
  if (items.length === 0) return <small>none</small>;
  return (
    <Folded items={items} most={MAX_LISTED}>
      {(item) => item}
    </Folded>
  );
}

function valueFor(field: keyof MentalState, at: At, before: MentalState, after: MentalState): ComponentChildren {
  const chips = (change: StateChange): JSX.Element[] => {
    const { added, deleted } = withoutValues(change);
    return [
      ...valueChips(at, change, field === "discrepancies"),
      ...deleted.map((fact) => <Chip key={fact} at={at} kind="atom" text={fact} mark="deleted" />),
      ...added.map((fact) => <Chip key={fact} at={at} kind="atom" text={fact} mark="added" />),
    ];
  };
  const { plan, lastAction } = after;
  switch (field) {
    case "goals":
      return listed(after.goals.map((goal) => <Chip key={goal} at={at} kind="goal" text={goal} />));
    case "agenda":
      return listed(
        after.agenda.map(({ formula, status, reason }) => (
          <div key={formula} title={reason}>
            <Chip at={at} kind="goal" text={formula} /> <em class={status}>{status}</em>
          </div>
        )),
      );
    case "plan":
      if (!plan) return listed([]);
      return [
        <div key="progress">
          <small>
            {plan.done} of {plan.steps.length} done{plan.probe && `; a probe ${plan.probe}`}
          </small>
        </div>,
        plan.done < plan.steps.length &&
          listed(plan.steps.slice(plan.done).map((step, i) => <code key={`${i} ${step}`}>{step} </code>)),
      ];
    case "world":
      return before.world === after.world ? (
        <small>
          {after.world.atoms().length} facts
          {!after.world.valuation.isEmpty && `, ${plural(after.world.valuation.readings().length, "value")}`}
        </small>
      ) : (
        listed(chips(before.world.changeTo(after.world)))
      );
    case "discrepancies":
      return listed(
        after.discrepancies.map((each) => (
          <div key={each.kind}>
            {each.kind} {chips(each)}
          </div>
        )),
      );
    case "explanations":
      return listed(
        after.explanations.map(({ event, seen, accountsFor }) => (
          <div key={event}>
            <code>{event}</code> {seen ? "seen" : "inferred"}, for {namesOfFacts(accountsFor).join(" ")}
          </div>
        )),
      );
    case "lastAction":
      return lastAction ? (
        <code>
          {lastAction.step ?? "waited"}
          {lastAction.ok === false && " refused"}
        </code>
      ) : (
        listed([])
      );
  }
}

export function MentalStateCard({ at }: { at: At }): JSX.Element {
  const showAll = isChecked(at, "fields");
  const { before, after } = at.run.step(at.id);
  const fields = (Object.keys(NAMES) as (keyof MentalState)[]).filter(
    (field) => showAll || before[field] !== after[field],
  );
  const title = (
    <>
      Mental state
      <Checkbox at={at} name="fields" checked={showAll}>
        all seven fields
      </Checkbox>
    </>
  );
  return (
    <Card title={title}>
      {fields.length === 0 && <small>This step changed nothing.</small>}
      <table class="fields">
        {fields.map((field) => (
          <tr key={field} class={before[field] === after[field] ? "" : "changed"}>
            <th>{NAMES[field]}</th>
            <td>{valueFor(field, at, before, after)}</td>
          </tr>
        ))}
      </table>
    </Card>
  );
}
