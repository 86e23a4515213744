import type { ComponentChildren, JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import type { ViewedRun } from "./run.js";
import type { ViewerChoice, ViewerPane, ViewState } from "./view-state.js";

/** What every panel is given: a run, a place in it, and ways to move on. */
export interface At {
  readonly run: ViewedRun;
  readonly id: number;
  /** Jumps to a step and shows it. Back undoes that, but not a `slide`. */
  readonly go: (id: number) => void;
  readonly slide: (id: number) => void;
  readonly open: (pane: ViewerPane) => void;
  /** Asks why not, of a goal or a step, at this step or another. */
  readonly ask: (question: string, id?: number) => void;
  readonly search: (query: string) => void;
  /** They outlast the card that shows them. Back undoes a choice that is a `jump`. */
  readonly choices: ViewState["choices"];
  readonly choose: (name: ViewerChoice, value: string, how?: "jump") => void;
  readonly fork?: () => void;
  readonly follow: (kind: "atom" | "goal", text: string) => void;
}

const LONGEST_NAME = 16;

/** Generated problems have names that would fill a list. Their ends tell them apart. */
export function shortName(name: string): string {
  return name.length > LONGEST_NAME ? `${name.slice(0, 5)}…${name.slice(-7)}` : name;
}

/** A browser would break a line after the "?" or "-" inside a PDDL name. */
export function unbroken(text: string): ComponentChildren[] {
  return text
    .split(/( )/)
    .map((word) => (/[?-]./.test(word) && !word.includes("\n") ? <span class="word">{word}</span> : word));
}

export function Card({
  title,
  wide,
  children,
}: {
  title: ComponentChildren;
  wide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class={wide ? "card wide" : "card"}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function isChecked({ choices }: At, name: ViewerChoice, byDefault: boolean = false): boolean {
  return (choices[name] ?? String(byDefault)) === "true";
}

interface CheckboxProps {
  readonly at: At;
  readonly name: ViewerChoice;
  readonly checked: boolean;
  readonly class?: string;
  readonly children: ComponentChildren;
}

export function Checkbox({ at, name, checked, children, ...label }: CheckboxProps): JSX.Element {
  return (
    <label {...label}>
      <input type="checkbox" checked={checked} onChange={() => at.choose(name, String(!checked))} /> {children}
    </label>
  );
}

/** An event in a list, which leads to it. */
export function EventLink({ at, to, badge }: { at: At; to: number; badge?: string }): JSX.Element {
  const step = at.run.step(to);
  const { label, text } = at.run.describe(to);
  return (
    <button
      type="button"
      class={`link ${at.run.toneOf(to)}`}
      aria-current={to === at.id}
      title={text}
      onClick={() => at.go(to)}
    >
      {badge && <code class={`badge ${badge}`}>{badge}</code>}
      <b>{label}</b>{" "}
      <small>
        {step.event.type === "episode" ? "" : [shortName(step.problem), step.event.cycle].filter(Boolean).join(" · ")}
      </small>
      <span>{text}</span>
    </button>
  );
}

/** An atom or a goal, which leads to its history. */
export function Chip({
  at,
  kind,
  text,
  mark,
  note,
}: {
  at: At;
  kind: "atom" | "goal";
  text: string;
  mark?: "added" | "deleted";
  /** For a fluent, its value. */
  note?: string;
}): JSX.Element {
  return (
    <button
      type="button"
      class={`chip ${mark ?? ""}`}
      title={`History of this ${note ? "fluent" : kind}`}
      onClick={() => at.follow(kind, text)}
    >
      {mark && (mark === "added" ? "+ " : "− ")}
      {text}
      {note && <b> {note}</b>}
    </button>
  );
}

/** For cards that read the trace's PDDL. If that is faulty they say so, and the rest of the page goes on. */
export function Guarded({ children }: { children: ComponentChildren }): ComponentChildren {
  const [error] = useErrorBoundary();
  return error ? <p class="warning">This cannot be worked out: {String(error.message)}</p> : children;
}
