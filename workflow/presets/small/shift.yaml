# The paper's word2vec on its two smallest pairs, otherwise with the defaults.
shift:
  datasets:
    - name: latin
      a: semeval-latin-1
      b: semeval-latin-2
      sides: [BC, AD]
      gold: semeval-latin-gold
      planted: {}
      published: latin
    - name: arxiv
      a: arxiv-ai
      b: arxiv-physics
      sides: [AI, physics]
      shortest_word: 3
      published: arxiv
