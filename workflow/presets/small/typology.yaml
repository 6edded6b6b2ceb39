# Every language whose files may be passed on is a target; one of each type is a source.
# Rates and lengths were chosen on dev data: few steps call for a higher rate than the paper's.
typology:
  models: [mbert, xlmr]
  experiments: [seen_only, distance]
  distance_items: 60
  pos:
    sources: [el, vi, tr, mt, own]
    targets: [es, sk, "no", zh, th, yue, id, fi, eu, ko, ja, he, arq, own]
    dev_items: 100
    test_items: 120
    training:
      learning_rate: 1.0e-4
      batch_size: 16
      epochs: 2
      max_steps: 120
      validate_every: 60
      warmup: 0.1
      decay: true
      clip_norm: 1.0
    equalised: {max_steps: 400}  # used if `equalised` is added to the experiments
  sentiment:
    sources: [es, id, eu, mt, own]
    targets: ["no", zh, th, fi, ko, ja, ar, he, arq, own]
    max_length: 128
    dev_items: 120
    test_items: 150
    training:
      learning_rate: 4.0e-5
      batch_size: 16
      epochs: 3
      max_steps: 120
      validate_every: 40
      warmup: 0.1
      decay: true
      clip_norm: 1.0
      class_weights: true
