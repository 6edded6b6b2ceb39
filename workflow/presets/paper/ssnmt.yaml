# The defaults of `network`, and of the Transformer's `training`, are the authors' settings.
ssnmt:
  corpus: wikipedia-en-fr
  languages: [en, fr]
  vocabulary: 93210
  word2vec: {window: 5, min_count: 5, skip_gram: true}
  search: {length_penalty: 0}
  max_seeds: 1  # the paper trains each system once; null takes all of `seeds`
  transformer:
    systems: &systems [simP, margP, margR, margH, margE]
  lstm:
    systems: *systems
    training:
      batch_size: 64
      optimiser: sgd
      learning_rate: 0.5
      warmup: 0
      decay: linear
      clip_norm: 5
      smoothing: 0
      loss_per: sentence
