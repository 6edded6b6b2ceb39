# Which words differ in meaning between two corpora of your own? From the checkout:
#   snakemake --cores all --configfile examples/shift.yaml
# The two texts are toy data in a generated language. Put yours in their place.
preset: small
name: my-shift
studies: [shift]

shift:
  datasets:
    # Each is a file or a folder: text, tables with a `text` column, or ready-made .vec vectors.
    - a: examples/shift/earlier.txt.gz
      b: examples/shift/later.txt.gz
      # sides: [1900s, 2000s]  # what the report calls them
      # words: [cell, mouse]   # describe these too, besides the top ones
      # gold: data/gold.tsv    # a word and 0 or 1 on each line, to score the detectors
  word2vec: {dimensions: 16}  # for so small a text; leave this out for a real one

# seeds: [1, 2, 3]  # shows how stable each word's rank is

# For text that is already tokenised, or another column, describe the corpus and use its name above:
# corpora:
#   lemmas: {format: text, file: data/lemmas, tokenised: true}
#   abstracts: {format: table, file: data/papers.csv.gz, columns: {text: abstract}}
