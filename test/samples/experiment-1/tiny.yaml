domain: rooms
trials: 2
measures: [actions]
figures: []
