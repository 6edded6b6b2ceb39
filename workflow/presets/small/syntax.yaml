# The paper's vocabulary and schedule on WikiText-2, whose 2M words hold two disjoint slices.
syntax:
  text: wikitext-2
  vocabulary: glove-grnn-words
  words: [100000, 300000, 1000000]
  widths: [50, 100]
  slices: 2
  training: {epochs: 3, dev_words: 40000}
  pairs: [marvin-linzen-frequent-verbs]
  models: [bert, gpt]
  models_sample: 1000
