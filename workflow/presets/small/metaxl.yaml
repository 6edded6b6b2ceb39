# Rates and lengths were chosen on dev data: few steps call for higher rates than the paper's.
metaxl:
  models: [xlmr]
  vector_items: 50
  ner:
    sources: [en]
    targets: [qu, gn]
    source_items: 1200
    max_length: 200
    training: {learning_rate: 1.5e-4, epochs: 1, validate_every: 40, clip_norm: 1.0}
    rtn: {learning_rate: 1.0e-3}
  sentiment:
    sources: [en-phones]
    targets: [te]
    methods: [joint, metaxl]
    source_items: 360
    max_length: 48
    training: {learning_rate: 5.0e-5, batch_size: 6, epochs: 1, validate_every: 30, clip_norm: 1.0}
    rtn: {learning_rate: 1.0e-3}
