# There are two causal paths, and either is enough. The goal to give up is the one that the open path names.
version: 2
name: loop-without-progress
expectation: work-makes-progress
explains: going-in-circles
nodes:
  persists:
    role: asserted
    text: the agent keeps pursuing ?goal
    holds: (and (pending ?goal) (should-be-over ?goal))
    causes: [undone-again, never-arrives]
  undone-again:
    role: internal
    text: it meets that goal only to lose it again
    holds: (and (times-undone ?goal ?losses) (>= ?losses 3))
    causes: [going-in-circles]
  never-arrives:
    role: internal
    text: it sets out for that goal and never gets there
    holds: (aimed-at ?goal)
    causes: [going-in-circles]
  going-in-circles:
    role: pre-xp
    text: it has been in this state ?n times with no new goal met
    holds: (and (going-in-circles) (times-here ?n))
goal:
  removes: persists
  achieve: [(was-given-up ?goal)]
