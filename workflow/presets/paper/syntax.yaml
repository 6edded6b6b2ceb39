syntax:
  text: wikitext-103
  vocabulary: glove-grnn-words
  words: [2000000, 10000000, 20000000, 40000000, 80000000]
  widths: [100, 200, 400, 800, 1600]
  slices: 5
  max_seeds: 1  # the paper trains once on each slice; null takes all of `seeds`
  pairs: [marvin-linzen-frequent-verbs, marvin-linzen]
  models: [bert, gpt, grnn]
  extrapolation: {start: 20000000, end: 40000000}
