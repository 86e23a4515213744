version: 2
name: goals-undo-each-other
expectation: work-makes-progress
priority: 1
explains: no-progress
nodes:
  wants-both:
    role: asserted
    text: ?goal is wanted as well as ?other
    holds: (and (should-give-way ?goal ?other) (pending ?goal))
    causes: [see-saw]
  see-saw:
    role: internal
    text: meeting either keeps undoing the other
    causes: [no-progress]
  no-progress:
    role: pre-xp
    text: the agent gets no further
goal:
  removes: wants-both
  achieve: [(was-given-up ?goal)]
