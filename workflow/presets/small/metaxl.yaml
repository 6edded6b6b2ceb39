# Few steps call for a higher rate than the paper's. NER's was chosen on Quechua's dev set.
metaxl:
  models: [xlmr]
  vector_items: 50
  ner:
    sources: [en]
    targets: [qu, gn]
    source_items: 1400
    max_length: 200
    training: {learning_rate: 1.0e-4, epochs: 1, validate_every: 35, clip_norm: 1.0}
  sentiment:
    sources: [en-phones]
    targets: [te]
    methods: [joint, metaxl]
    source_items: 840
    max_length: 48
    training: {learning_rate: 3.0e-5, batch_size: 6, epochs: 2, validate_every: 70, clip_norm: 1.0}
