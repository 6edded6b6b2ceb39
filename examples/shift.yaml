# Which words differ in meaning between two corpora of your own?
#   snakemake --cores all --configfile examples/shift.yaml
preset: small
name: my-shift
studies: [shift]

shift:
  datasets:
    # Each is a file or a folder: text, tables with a `text` column, or ready-made .vec vectors.
    - a: data/earlier.txt
      b: data/later.txt
      # sides: [1900s, 2000s]  # what the report calls them
      # words: [cell, mouse]   # describe these too, besides the top ones
      # gold: data/gold.tsv    # a word and 0 or 1 on each line, to score the detectors

# seeds: [1, 2, 3]  # shows how stable each word's rank is

# For text that is already tokenised, or another column, describe the corpus and use its name above:
# corpora:
#   lemmas: {format: text, file: data/lemmas, tokenised: true}
#   abstracts: {format: table, file: data/papers.csv.gz, columns: {text: abstract}}
