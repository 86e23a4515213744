import * as z from "zod";
import type { Phrase } from "../../agent/domain.js";
import { changeableIn } from "../../logic/grounding/ground.js";
import { isVariable, literalsIn, namesOf, substitute } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { atom, type Domain, not } from "../../pddl/syntax.js";
import { InputError } from "../../support/errors.js";
import type { ReasonerContext } from "../dialogue.js";

/** What a supervisor wants. A goal is PDDL text that has not yet been checked. */
export type SupervisorRequest =
  | { readonly kind: "goal" | "drop" | "suspend" | "resume"; readonly goal: string }
  | { readonly kind: "why"; readonly subject?: string }
  /** For the fluents that have all of these words; with none, for those that change. */
  | { readonly kind: "values"; readonly words: readonly string[] }
  | { readonly kind: "status" | "plan" | "learned" | "help" };

const COURTESIES = /^((please|can you|could you|would you|now|and|ok)\b[ ,]*)+|[ ,]*(please)?[\s.!?]*$/g;
const ASKS_FOR_VALUE = /^(values?|what is|what's|what are|how (much|many))\b/;
const ARTICLES = ["the", "a", "an"];
const FILLERS = "not is was that this it so did do you won t will can refuse the a an".split(" ");
const MAX_OBJECTS_LISTED = 500;

/** Turns a supervisor's words into requests, with the domain's phrases and the problem's objects. */
export class Requests {
  constructor(
    private readonly phrases: readonly Phrase[],
    private readonly model: Domain,
    private readonly objects: readonly string[],
  ) {}

  get help(): string {
    const phrases = this.phrases.map(({ words }) => `"${words.join(" ")}"`);
    const values = this.model.functions.length > 0 ? '"value [FLUENT]", ' : "";
    return `Ask for a goal as ${[...phrases, '"goal (FORMULA)"'].join(" or ")}, with "drop", "suspend" or "resume" in front to do that to it. I also answer "why [WORDS]", ${values}"status", "plan" and "learned".`;
  }

  /** An object by its name, or by an ending that only it has: `3-2` for `pos3-2`. */
  #object(word: string): string | undefined {
    if (this.objects.includes(word)) return word;
    const endings = this.objects.filter(
      (name) => name.endsWith(word) && /^\d/.test(word) && !/\d$/.test(name.slice(0, -word.length)),
    );
    return endings.length === 1 ? endings[0] : undefined;
  }

  #fill({ words, goal }: Phrase, values: readonly string[]): string {
    const terms = words
      .filter(isVariable)
      .map((name, i): [string, string] => [name, this.#object(values[i]) ?? values[i]]);
    return printFormula(substitute(goal, new Map(terms)));
  }

  #goalIn(text: string): string | undefined {
    if (text.startsWith("(")) return text;
    const said = text.split(/\s+/);
    for (const phrase of this.phrases) {
      // An article may be left out or swapped, but "a" may also be an object.
      const wanted = phrase.words.filter((word) => !ARTICLES.includes(word));
      const words = said.filter((word) => !ARTICLES.includes(word) || this.objects.includes(word));
      if (
        words.length === wanted.length &&
        wanted.every((word, i) => (isVariable(word) ? /^[\w-]+$/.test(words[i]) : word === words[i]))
      )
        return this.#fill(
          phrase,
          words.filter((_, i) => isVariable(wanted[i])),
        );
    }
    return undefined;
  }

  /** A question such as "how much fuel has t1", or a fluent by itself. */
  #valuesIn(text: string): SupervisorRequest | undefined {
    if (text === "value" || text === "values") return { kind: "values", words: [] };
    const said: string[] = text.match(/[\p{L}\p{N}_-]+/gu) ?? [];
    const functions = namesOf(this.model.functions);
    if (/^\([^()]+\)$/.test(text) && functions.includes(said[0])) return { kind: "values", words: [said.join(" ")] };
    if (!ASKS_FOR_VALUE.test(text)) return undefined;
    const written = text.match(/\(([^()]+)\)$/)?.[1].trim();
    if (written && functions.includes(written.split(" ")[0])) return { kind: "values", words: [written] };
    // The first word belongs to the question, though a function may be called "value" too.
    const name = said.slice(1).findLast((word) => functions.includes(word));
    return name ? { kind: "values", words: [name, ...said.flatMap((word) => this.#object(word) ?? [])] } : undefined;
  }

  /** The request in a message that is a plain command. */
  plain(message: string): SupervisorRequest | undefined {
    const text = message.toLowerCase().replace(/\s+/g, " ").trim().replace(COURTESIES, "");
    const [whole, values] = [this.#goalIn(text), this.#valuesIn(text)];
    // A domain's own phrase goes before a question, and a fluent is no goal.
    if (values && (!whole || whole === text)) return values;
    if (whole) return { kind: "goal", goal: whole };
    if (text === "status" || text === "plan" || text === "learned" || text === "help") return { kind: text };
    const [, verb, rest] = text.match(/^(\w*) ?(.*)$/) ?? [];
    if (verb === "why") {
      const named = rest
        .match(/[\w-]+/g)
        ?.filter((word) => rest === word || !ARTICLES.includes(word))
        .flatMap(
          (word) =>
            this.#object(word) ??
            (namesOf([...this.model.operators, ...this.model.functions]).includes(word) ? word : []),
        );
      const unknown = rest.match(/[\w-]+/g)?.findLast((word) => !FILLERS.includes(word));
      return { kind: "why", subject: this.#goalIn(rest) ?? named?.at(-1) ?? unknown };
    }
    const goal = this.#goalIn(rest);
    return goal && (verb === "goal" || verb === "drop" || verb === "suspend" || verb === "resume")
      ? { kind: verb, goal }
      : undefined;
  }

  /** Has a model choose among the domain's phrases, and the making of each other changeable fact true or false. */
  async interpret(
    message: string,
    { extract }: Pick<ReasonerContext<unknown>, "extract">,
  ): Promise<SupervisorRequest | undefined> {
    const phrased = this.phrases.flatMap(({ goal }) => literalsIn(goal).map((literal) => literal.atom.predicate));
    const changeable = changeableIn(this.model);
    const literals = this.model.predicates
      .filter(({ name }) => changeable.has(name) && !phrased.includes(name))
      .flatMap(({ name, parameters }): Phrase[] => {
        const words = ["make", name, ...namesOf(parameters)];
        const fact = atom(name, ...namesOf(parameters));
        return [
          { words: [...words, "true"], goal: fact },
          { words: [...words, "false"], goal: not(fact) },
        ];
      });
    const offered = new Map([...this.phrases, ...literals].map((phrase) => [phrase.words.join(" "), phrase]));
    const others = { "ask why": "why", "ask for the status": "status", "something else": undefined } as const;
    const listed = this.objects.length > 0 && this.objects.length <= MAX_OBJECTS_LISTED;
    const schema = z.object({
      request: z.enum([...offered.keys(), ...Object.keys(others)]),
      objects: z.array(listed ? z.enum(this.objects) : z.string()).max(8),
    });
    const { request, objects } = await extract(
      `You classify one message from the supervisor of a planning agent: ${JSON.stringify(message)}\nChoose the request that it makes, and list the objects that it names, one for each ?word of that request.`,
      schema,
    );
    const phrase = offered.get(request);
    if (!phrase) {
      const kind = others[request as keyof typeof others];
      return kind === "why" ? { kind, subject: objects[0] } : kind && { kind };
    }
    const needed = phrase.words.filter(isVariable).length;
    // A model may make up an object that fits the domain, so each must be found in the supervisor's own words.
    const squeezed = (text: string): string =>
      text
        .toLowerCase()
        .match(/[a-z]+|\d+/g)
        ?.join(" ") ?? "";
    const unsaid = objects
      .slice(0, needed)
      .find((name) => !` ${squeezed(message)} `.includes(` ${squeezed(name.replace(/^\D+(?=\d)/, ""))} `));
    if (objects.length < needed || unsaid)
      throw new InputError(`I took that as "${request}", but could not tell which object you mean`);
    return { kind: "goal", goal: this.#fill(phrase, objects) };
  }
}
