# A translator, and the sentence pairs that it finds, from linked documents of your own. From the
# checkout:
#   snakemake --cores all --configfile examples/ssnmt.yaml
# The documents are toy data in two generated languages. Put yours in their place.
preset: small  # a network for some 10,000 to 100,000 sentences; for millions, use paper
name: my-ssnmt
studies: [ssnmt]

corpora:
  my-documents:
    format: documents
    # One link to a line, by language: {"en": "An article ...", "fr": "Un autre, du même sujet ..."}
    train: examples/ssnmt/documents.jsonl.gz
    # train: [data/en, data/fr]  # or two folders, whose files of the same name are linked
    # Parallel text is optional. Without it the last epoch is kept, and there is no BLEU.
    # dev: [data/dev.en, data/dev.fr]
    # test: data/test.tsv

ssnmt:
  corpus: my-documents
  languages: [iso1, fus1]  # as the documents name them, such as [en, fr]
  # monolingual: {fr: data/more-french.txt}  # more text makes better word vectors to start from
  transformer:
    systems: [margP]
  lstm:
    systems: []
