# midca experiment experiment.yaml --out results
version: 1
title: Does the courier gain by learning?
domain: .
agents: [standard, metacognitive]
trials: 6
measures: [percent, failed_actions]
labels: { percent: Parcels delivered (%) }
