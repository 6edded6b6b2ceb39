# Image captions, dealt into documents of which 30% are true pairs. Chosen on the dev set alone.
ssnmt:
  corpus: multi30k
  languages: [en, fr]
  vocabulary: 6000
  word2vec: {window: 5, min_count: 3, epochs: 20, skip_gram: true, repeatable: true}
  mapping: {words: 1000}
  transformer:
    systems: [simP, margP, margR, margH, margE, frozen, random, gold]
    network: {width: 128, layers: 1, heads: 4, feed_forward: 256, dropout: 0.1, tied: true}
    training: &training
      epochs: 12
      batch_size: 48
      learning_rate: 3.0e-3
      beta2: 0.98
      warmup: 100
      decay: linear
      round_sentences: 480
      dev_sentences: 400
  lstm:
    systems: [margP]
    network: {width: 128, dropout: 0.1, tied: true, scaled: true}
    training: {<<: *training, epochs: 8, learning_rate: 6.0e-3, clip_norm: 1}
