import type { Conclusion, ReasonerContext } from "midca-ts";
import { z } from "zod";
import type { Belief } from "./belief.js";
import { CATALOGUE, type Resource, searchTool } from "./catalogue.js";

type Step = Belief["plan"][number];

/** So that one answer fits a model's reply. The plan itself has no limit. */
const MAX_NEW_STEPS = 6;

function unlinked(text: string): string {
  return text.replace(/(https?:\/\/|www\.)\S*/gi, "[link removed]").trim();
}

/** The reading that a search returns, and that which the plan has already. */
async function readingFor({ belief, messages, think, call }: ReasonerContext<Belief>): Promise<Map<string, Resource>> {
  const found = new Set<Resource>();
  const tool = searchTool(found);
  // Asked to think about a plan that exists, a small model writes all of it again. A wish for a change is query enough.
  if (belief.plan.length === 0)
    await think(
      "You are planning how the user can sleep better. Search for reading that fits what they ask for, and then say in two sentences what the plan should cover.",
      { search: tool },
    );
  // Small models seldom call a tool by themselves, and some servers take none.
  if (found.size === 0) await call("search", tool, { query: messages.join(" ") });
  if (found.size === 0) await call("search", tool, { query: [belief.concern, ...belief.goals].join(" ") });
  const kept = belief.plan.flatMap(({ resource }) => CATALOGUE.filter(({ url }) => url === resource?.url));
  return new Map([...kept, ...found].map((each) => [each.id, each]));
}

function linesOf({ step, description, resource }: Step, i: number): string {
  const reading = resource ? [`${resource.title}: ${resource.url}`, resource.reason && `Why: ${resource.reason}`] : [];
  return [`${i + 1}. ${step}`, description, ...reading].filter(Boolean).join("\n   ");
}

/** The model says only what changes, so a plan can grow. A step's words are the model's, but its link is only ever the catalogue's. */
export async function plan(reasoning: ReasonerContext<Belief>): Promise<Conclusion<Belief>> {
  const { belief, extract } = reasoning;
  const offered = await readingFor(reasoning);
  const isRevision = belief.plan.length > 0;
  const task = isRevision
    ? `Revise the user's plan for better sleep as their last message asks. Its steps are: ${belief.plan.map(({ step }, i) => `${i + 1}. ${step}`).join(" ")} Write only the steps that are new, and under "remove" the numbers of any that they no longer want.`
    : "Write the user's plan for better sleep, as short, concrete steps.";
  const written = z.object({
    step: z.string().min(1).max(200),
    // A plan is of use without these, so a model that leaves them out is not refused.
    description: z.string().max(300).catch(""),
    reading: z.enum(["none", ...offered.keys()]),
    reason: z.string().max(200).catch(""),
  });
  const { steps, remove = [] } = await extract(
    `${task} Give each step a description of how to do it, the id of the reading that fits it or "none", and the reason why that reading helps.`,
    z.object({
      steps: z
        .array(written)
        .min(isRevision ? 0 : 1)
        .max(MAX_NEW_STEPS),
      remove: z.array(z.int()).max(belief.plan.length).optional(),
    }),
  );
  const added = steps.map(({ step, description, reading, reason }): Step => {
    const resource = offered.get(reading);
    // What a model leaves out of a step that it writes again is not lost.
    const earlier = belief.plan.find((each) => each.step.toLowerCase() === unlinked(step).toLowerCase());
    const why = unlinked(reason) || (earlier?.resource?.url === resource?.url && earlier?.resource?.reason);
    return {
      ...earlier,
      step: unlinked(step),
      ...(description && { description: unlinked(description) }),
      ...(resource && { resource: { title: resource.title, url: resource.url, ...(why && { reason: why }) } }),
    };
  });
  const kept = belief.plan.filter((_, i) => !remove.includes(i + 1));
  // A step that is written again takes its own place.
  const next = [...new Map([...kept, ...added].map((each) => [each.step.toLowerCase(), each])).values()];
  if (JSON.stringify(next) === JSON.stringify(belief.plan)) return {};
  return {
    belief: { plan: next },
    tell: [`Here is your ${isRevision ? "revised " : ""}plan:`, ...next.map(linesOf)].join("\n"),
  };
}
