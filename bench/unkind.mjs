/** A world in which steps are refused or slip, facts that have changed are misreported, and objects drop out of sight, at these rates. */
export const unkind =
  ({ refuse = 0, slip = 0, flip = 0, hide = 0 }) =>
  ({ simulator, random }) => {
    let [changed, objects] = [new Set(), []];
    const glimpse = (ok) => {
      const wrong = flip > 0 ? [...changed].filter(() => random.float() < flip) : [];
      const { state } = simulator;
      const shown = state.with(
        wrong.filter((fact) => !state.has(fact)),
        wrong.filter((fact) => state.has(fact)),
      );
      if (hide === 0) return { ok, state: shown };
      const visible = objects.filter(() => random.float() >= hide);
      return {
        ok,
        visible,
        state: shown.with(
          [],
          shown.atoms().filter(({ args }) => !args.every((each) => visible.includes(each))),
        ),
      };
    };
    return {
      reset(problem) {
        [changed, objects] = [new Set(), [...problem.objects, ...simulator.domain.constants].map(({ name }) => name)];
        return simulator.reset(problem);
      },
      act(step) {
        if (refuse > 0 && random.float() < refuse) return glimpse(false);
        const before = simulator.state;
        const ok = simulator.take(step);
        const { added, deleted } = before.changeTo(simulator.state);
        if (slip > 0 && random.float() < slip)
          for (const fact of before.differences(simulator.state)) simulator.intervene(fact, before.has(fact));
        else for (const fact of [...added, ...deleted]) changed.add(fact);
        return glimpse(ok);
      },
      wait: () => glimpse(),
      truth: () => simulator.state,
    };
  };
