import { join } from "node:path";
import { expect } from "vitest";
import { parseDomain, parseDraft, parseOpenProblem, parseProblem, repair, Simulator } from "../../src/index.js";
import { disagreement, ROOT, read } from "../helpers.js";

export const EXAMPLE = join(ROOT, "examples/draft");
export const [DRAFT, POST, ROUND] = ["draft", "world", "round"].map((name) => read(EXAMPLE, `${name}.pddl`));

/** Repairs a draft's text, or nothing, in a simulated world, and keeps the trace. */
export async function repairTexts(draft, truth, problems, options = {}) {
  const events = [];
  const result = await repair({
    draft: draft && parseDraft(draft),
    world: new Simulator(parseDomain(truth).domain),
    problems: problems.map((text) => ({ problem: parseOpenProblem(text) })),
    listeners: [(event) => events.push(event)],
    ...options,
  });
  return { ...result, events, of: (type) => events.filter((event) => event.type === type) };
}

/** The model's text must read the problems, and behave as the truth in them. */
export function expectTrue(model, truth, problems) {
  const { domain } = parseDomain(model);
  for (const text of problems)
    expect(disagreement(parseDomain(truth).domain, domain, parseProblem(text, domain).problem), model).toBeUndefined();
}

/** A type hierarchy and a constant, of which a world's list of actions says nothing. */
export const YARD = `(define (domain yard) (:requirements :strips :typing)
  (:types cart crate - thing shed field - place)
  (:constants home - shed)
  (:predicates (at ?t - thing ?p - place) (on ?c - crate ?k - cart) (path ?a ?b - place) (clean ?t - thing))
  (:action pull :parameters (?k - cart ?from ?to - place)
    :precondition (and (at ?k ?from) (path ?from ?to)) :effect (and (not (at ?k ?from)) (at ?k ?to)))
  (:action load :parameters (?c - crate ?k - cart ?p - place)
    :precondition (and (at ?c ?p) (at ?k ?p)) :effect (and (not (at ?c ?p)) (on ?c ?k)))
  (:action unload :parameters (?c - crate ?k - cart ?p - place)
    :precondition (and (on ?c ?k) (at ?k ?p)) :effect (and (not (on ?c ?k)) (at ?c ?p)))
  (:action wash :parameters (?t - thing) :precondition (at ?t home) :effect (clean ?t)))`;

export const CHORES = `(define (problem chores) (:domain yard) (:objects k j - cart c d - crate barn - shed lea - field)
  (:init (at k home) (at j barn) (at c lea) (at d barn) (path home lea) (path lea home) (path lea barn) (path barn home))
  (:goal (and (clean c) (at d lea))))`;
