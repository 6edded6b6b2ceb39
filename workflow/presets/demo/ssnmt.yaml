ssnmt:
  corpus: parallel-iso1-fus1
  languages: [iso1, fus1]
  vocabulary: 1200
  dealing: {sentences: 16, true_share: 0.5}
  word2vec: {window: 3, min_count: 2, epochs: 10, skip_gram: true, repeatable: true}
  mapping: {words: 500}
  search: {beam: 3}
  transformer:
    systems: [margP, random]
    network: {width: 48, layers: 1, heads: 2, feed_forward: 96, dropout: 0, tied: true}
    training: &training
      epochs: 6
      batch_size: 32
      learning_rate: 1.0e-2
      beta2: 0.98
      warmup: 20
      decay: linear
      round_sentences: 320
  lstm:
    systems: [margP]
    network: {width: 48, dropout: 0, tied: true, scaled: true}
    training: {<<: *training, epochs: 5, clip_norm: 1}
