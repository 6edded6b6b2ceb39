typology:
  models: [mbert, xlmr]
  experiments: [seen_only, equalised, size, distance]
  pos:
    # Thai and Cantonese have test sets only.
    sources: [de, es, sk, "no", el, zh, vi, id, fi, eu, ko, ja, tr, ar, he, arq, mt, own]
    targets: [th, yue, own]
    training: {learning_rate: 2.0e-5, batch_size: 16, epochs: 30}
    equalised: {validate_every: 16}
    size: [{source: de, corpus: ud-de-whole, sizes: [10000, 40000, 80000, 150000]}]
  sentiment:
    sources: [de, es, sk, "no", el, zh, vi, th, yue, id, fi, eu, ko, ja, tr, ar, he, arq, mt, own]
    targets: [own]
    training: {learning_rate: 2.0e-5, batch_size: 16, epochs: 30, class_weights: true}
    equalised: {validate_every: 32}
    size: [{source: ko, corpus: nsmc, sizes: [10000, 40000, 80000, 140000]}]
