# S4's settings are the authors'. Where their scripts left the rate at 0, and so faked no shift,
# it is that of the dataset's other S4 run, or else 1.
shift:
  datasets:
    - &ukus
      name: ukus
      a: s4-bnc
      b: s4-coca
      sides: [British, American]
      gold: ukus-gold
      s4a: {positives: 100, negatives: 10, rate: 0.25}
      s4d: {positives: 1000, negatives: 1000, rate: 0.25}
      unit_length: false
      published: ukus
    - {<<: *ukus, name: ukus_text, a: bnc, b: coca, shortest_word: 3}
    - name: english
      a: semeval-english-1
      b: semeval-english-2
      sides: [1810-1860, 1960-2010]
      gold: semeval-english-gold
      s4a: {positives: 100, negatives: 50, rate: 1}
      s4d: {positives: 100, negatives: 50, rate: 1, iterations: 500}
      planted: {}
      unit_length: false
      published: english
    - name: german
      a: semeval-german-1
      b: semeval-german-2
      sides: [1800-1899, 1946-1990]
      gold: semeval-german-gold
      s4a: {positives: 100, negatives: 200, rate: 1}
      s4d: {positives: 50, negatives: 200, rate: 1}
      unit_length: false
      published: german
    - name: latin
      a: semeval-latin-1
      b: semeval-latin-2
      sides: [BC, AD]
      gold: semeval-latin-gold
      s4a: {positives: 10, negatives: 4, rate: 0.5}
      s4d: {positives: 50, negatives: 10, rate: 0.5}
      planted: {}
      unit_length: false
      published: latin
    - name: swedish
      a: semeval-swedish-1
      b: semeval-swedish-2
      sides: [1790-1830, 1895-1903]
      gold: semeval-swedish-gold
      s4a: {positives: 100, negatives: 200, rate: 1}
      s4d: {positives: 120, negatives: 120, rate: 1}
      unit_length: false
      published: swedish
    - name: arxiv
      a: arxiv-ai
      b: arxiv-physics
      sides: [AI, physics]
      s4a: {positives: 10, negatives: 10, rate: 1}
      unit_length: false
      published: arxiv
