typology:
  models: [tiny]
  experiments: [seen_only, equalised, size, distance]
  distance_items: 100
  pos:
    sources: [fus1, iso1, agg1, root1, own]
    targets: [fus2, fus3, iso2, agg2, root2, own]
    training: {learning_rate: 1.0e-3, epochs: 3}
    equalised: {validate_every: 8, max_steps: 200}
    size: [{source: fus1, sizes: [25, 200]}]
  sentiment:
    sources: [iso1, agg1, own]
    targets: [fus3, iso2, agg2, own]
    training: {learning_rate: 1.0e-3, epochs: 6, class_weights: true}
