import { useEffect, useMemo, useState } from "preact/hooks";
import type { ViewerProps } from "../../viewer/page/viewer.js";
import type { Alterations } from "../messages.js";
import { withFactTurned } from "./change-lists.js";
import type { Conductor } from "./conductor.js";
import { type Juncture, momentAt, toggled } from "./moment.js";

/** Some changes, and the run that they are for. */
interface PendingChanges {
  readonly run: number;
  readonly changes: Alterations;
}

interface Supposing {
  /** What the What if panel holds, while it is open. */
  readonly open?: PendingChanges & { readonly moment: Juncture };
  /** The change that the last click on a fact or goal in the viewer would make. */
  readonly offer?: PendingChanges & { readonly title: string };
  readonly suppose: (supposition?: PendingChanges) => void;
  readonly callbacks: Pick<ViewerProps, "onPlaces" | "onFork" | "onFact" | "onGoal">;
}

/** Connects the viewer's step and clicks to the What if panel. */
export function useSupposition(conductor: Conductor, onOpen: () => void): Supposing {
  const { runs, project } = conductor.now;
  const [supposition, setSupposition] = useState<PendingChanges>();
  const [offer, setOffer] = useState<Supposing["offer"]>();
  const [places, setPlaces] = useState(conductor.places);
  const run = Math.min(supposition?.run ?? 0, runs.length - 1);
  const events = supposition && runs[run]?.events;
  const moment = useMemo(() => events && momentAt(events, places[run]), [events, places[run]]);
  useEffect(() => setOffer(undefined), [runs]);

  const suppose = (next?: PendingChanges): void => {
    setSupposition(next);
    setOffer(undefined);
    if (!next || supposition) return;
    conductor.pause();
    onOpen();
  };
  /** A click joins the open panel's changes. Otherwise it only offers to, since it also asks for a history. */
  const propose = (from: number, title: string, change: (changes: Alterations) => Alterations): void =>
    supposition?.run === from
      ? suppose({ run: from, changes: change(supposition.changes) })
      : setOffer({ run: from, title, changes: change({}) });
  const forking: Supposing["callbacks"] = {
    onFork: (from) => suppose({ run: from, changes: supposition?.changes ?? {} }),
    onFact(fact, from, id) {
      const world = momentAt(runs[from].events, id)?.state.world;
      if (!world || world.value(fact) !== undefined) return;
      const isTrue = world.has(fact);
      propose(from, `What if ${fact} were ${!isTrue}?`, (changes) => withFactTurned(changes, fact, isTrue));
    },
    onGoal(goal, from, id) {
      if (momentAt(runs[from].events, id)?.state.agenda.some(({ formula }) => formula === goal))
        propose(from, `What if ${goal} were dropped?`, (changes) => ({
          ...changes,
          drop: toggled(changes.drop, goal),
        }));
    },
  };
  return {
    open: supposition && moment && { run, changes: supposition.changes, moment },
    offer,
    suppose,
    callbacks: {
      ...(project && forking),
      onPlaces(ids) {
        conductor.places = ids;
        conductor.isFollowed = ids[0] === runs[0].events.length - 1;
        setPlaces(ids);
      },
    },
  };
}
