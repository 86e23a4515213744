import { useLayoutEffect, useRef, useState } from "preact/hooks";

const PANES = ["step", "model", "why-not", "list"] as const;

export type ViewerPane = (typeof PANES)[number];

/** The menus and checkboxes of the cards, by their names in the URL. */
const CHOICES = ["fluent", "near", "operator", "facts", "fields", "explained", "linked"] as const;

export type ViewerChoice = (typeof CHOICES)[number];

/** All that Back and a reload restore. */
export interface ViewState {
  /** The step in each run. Infinity stays at the end of one that grows. */
  readonly places: readonly number[];
  /** The run that the keys move, and that the other follows. */
  readonly lead: number;
  readonly pane: ViewerPane;
  readonly query: string;
  /** What "Why not" was asked about. */
  readonly question: string;
  /** Those that the user has made. A checkbox is "true" or "false". */
  readonly choices: Readonly<Partial<Record<ViewerChoice, string>>>;
}

/** A `jump` is one that Back should undo. */
type ChangeView = (change: (view: ViewState) => Partial<ViewState>, how?: "jump") => void;

const PLACE_KEYS = ["step", "other"];
/** Browsers limit how often the URL may change, and a held key would pass that. */
const URL_DELAY = 80;

function hashOf({ places, lead, pane, query, question, choices }: ViewState): string {
  const url = new URLSearchParams(places.map((id, i) => [PLACE_KEYS[i], String(id)]));
  if (lead > 0) url.set("lead", "other");
  if (pane !== "step") url.set("pane", pane);
  if (query) url.set("search", query);
  if (question) url.set("why-not", question);
  for (const name of CHOICES) if (choices[name]) url.set(name, choices[name]);
  return `#${url}`;
}

function viewInUrl({ places }: ViewState): ViewState {
  const url = new URLSearchParams(location.hash.slice(1));
  return {
    places: places.map((start, i) => Number(url.get(PLACE_KEYS[i]) ?? url.get("step") ?? start)),
    lead: url.has("lead") ? places.length - 1 : 0,
    pane: PANES.find((pane) => pane === url.get("pane")) ?? "step",
    query: url.get("search") ?? "",
    question: url.get("why-not") ?? "",
    choices: Object.fromEntries(CHOICES.map((name) => [name, url.get(name) ?? undefined])),
  };
}

/** The view, kept in the URL and the browser's history if `usesUrl`. */
export function useViewState(places: readonly number[], usesUrl: boolean): [ViewState, ChangeView] {
  const opening: ViewState = { places, lead: 0, pane: "step", query: "", question: "", choices: {} };
  const [view, setView] = useState(() => (usesUrl ? viewInUrl(opening) : opening));
  // Several keys may come before the next render.
  const latest = useRef(view);
  const timer = useRef(0);
  const show = (next: ViewState): void => {
    clearTimeout(timer.current);
    latest.current = next;
    setView(next);
  };

  useLayoutEffect(() => {
    if (!usesUrl) return;
    const read = (): void => show(viewInUrl(opening));
    addEventListener("popstate", read);
    return () => removeEventListener("popstate", read);
  }, [usesUrl]);

  return [
    view,
    (change, how) => {
      const next = { ...latest.current, ...change(latest.current) };
      const [from, to] = [hashOf(latest.current), hashOf(next)];
      show(next);
      if (!usesUrl) return;
      if (how === "jump" && from !== to) {
        if (location.hash !== from) history.replaceState(null, "", from);
        history.pushState(null, "", to);
      } else timer.current = window.setTimeout(() => history.replaceState(null, "", to), URL_DELAY);
    },
  ];
}
