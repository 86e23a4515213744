import { expect, test } from "vitest";
import { generatedWorld, parseDraft, printDomain, repair } from "../../src/index.js";
import { inGardens } from "../uncertainty/helpers.js";

const MODEL_CHANGES = ["repair", "odds", "refit", "learned-events"];

/** The changes to the model, and those of them that do not go back to a meta goal through the meta level's own events. */
function changesIn(events) {
  const byId = new Map(events.map((event) => [event.id, event]));
  const isIntended = ({ causes }) => {
    const cause = byId.get(causes[0]);
    return cause?.type === "meta-goal" || (/^meta-|^conclusion$/.test(cause?.type) && isIntended(cause));
  };
  const changes = events.filter(({ type }) => MODEL_CHANGES.includes(type));
  return { changes, strays: changes.filter((change) => !isIntended(change)) };
}

test.each([{ drift: 0.5 }, { drift: 0, sprouts: 0.1 }])(
  "every change to the model serves a meta goal, in a garden with %j",
  async (parameters) => {
    const { events, of } = await inGardens(parameters, 5);
    const { changes, strays } = changesIn(events);
    expect(of("meta-outcome").map(({ metaXp }) => metaXp)).toContain("outdated-counts");
    expect(of("meta-step").map(({ step }) => step)).toContain("(recount)");
    expect([changes.length > 0, strays]).toEqual([true, []]);
  },
);

test("every change to the model serves a meta goal, in generated worlds with chance, noise, events and change", async () => {
  const kinds = new Set();
  for (let seed = 0; seed < 4; seed++) {
    const [generated, events] = [generatedWorld("mixed", seed), []];
    await repair({
      draft: parseDraft(printDomain(generated.draft)),
      world: generated.createWorld(),
      problems: generated.problems.map((problem) => ({ problem })),
      actions: 150,
      listeners: [(event) => events.push(event)],
    });
    const { changes, strays } = changesIn(events);
    for (const { type } of changes) kinds.add(type);
    expect(strays, `seed ${seed}`).toEqual([]);
  }
  expect([...kinds]).toEqual(expect.arrayContaining(["repair", "odds"]));
});

test("without its Meta-XP, the agent does not count again", async () => {
  const { of } = await inGardens({ drift: 0.5 }, 3, { settings: { without: ["outdated-counts"] } });
  expect(of("meta-step").map(({ step }) => step)).not.toContain("(recount)");
});
