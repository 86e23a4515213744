# Like short-resource, for a shortage that Intend has foreseen and that no colleague can make up.
version: 2
name: settle-for-less
expectation: goal-can-be-afforded
priority: -1
explains: set-aside
nodes:
  too-specific:
    role: asserted
    text: ?goal asks for more than its end needs
    holds: (generalisable ?goal)
    facts: [(too-demanding ?goal)]
    causes: [set-aside]
  set-aside:
    role: pre-xp
    text: Intend suspended ?goal for lack of a resource
    holds: (and (short-of-resource ?goal) (mental-state ?s))
goal:
  removes: too-specific
  achieve: [(replanned ?s)]
  helped:
    after: plan
    holds: (not (suspended ?goal))
