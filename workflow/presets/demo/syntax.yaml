syntax:
  text: text-fus1
  vocabulary: 2000
  words: [3000, 60000]
  widths: [16, 48]
  slices: 1
  training: {epochs: 5, window: 15}
  pairs: [pairs-fus1]
  models: [tiny]
  masked_scoring: [masked_piece]  # the tiny encoder cuts every verb in two
