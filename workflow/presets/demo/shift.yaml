shift:
  datasets:
    - name: generated
      a: shift-earlier
      b: shift-later
      sides: [earlier, later]
      gold: shift-gold
      planted: {pairs: 5, min_count: 150}
  word2vec: {dimensions: 32, window: 5, epochs: 8, subsampling: 1.0e-2, repeatable: true}
  words_trained: 0  # so small a vocabulary is learnt in these epochs
  s4a_runs: 3
  top_words: 8
