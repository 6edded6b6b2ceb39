metaxl:
  models: [tiny]
  experiments: [placement, source_size]
  vector_items: 50
  ner:
    sources: [fus1]
    targets: [fus3]
    methods: [target_only, joint, joint_rtn, frozen_rtn, metaxl, metaxl_identity]
    source_items: 500
    training: {learning_rate: 3.0e-3, epochs: 2}
    rtn: {bottleneck: 16, learning_rate: 1.0e-3}
    placements: [[0, last]]
    source_sizes: [100]
  sentiment:
    sources: [fus1]
    targets: [fus3]
    methods: [joint, metaxl]
    source_items: 500
    training: {learning_rate: 3.0e-3, epochs: 2}
    rtn: {bottleneck: 16, learning_rate: 1.0e-3}
