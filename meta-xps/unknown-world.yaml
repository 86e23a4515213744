version: 2
name: unknown-world
expectation: time-to-experiment
explains: symptom
nodes:
  cause:
    role: asserted
    text: a new map may have things and situations that no step has been tried in
    facts: [(things-untried)]
    causes: [symptom]
  symptom:
    role: pre-xp
    text: there is something to learn by experiment
    holds: (in-open-world)
goal:
  removes: cause
