# Your own languages, grouping and model in the typology study. From the checkout:
#   snakemake --cores 2 --configfile examples/typology.yaml
# The files are toy data in two generated languages. Put yours in their place.
preset: small  # at most 120 steps and 150 test items; `paper` trains and tests in full
name: my-languages
studies: [typology]

corpora:
  treebank-one:  # with training data: a source and a target. Without `dev`, a tenth of train serves.
    format: conllu
    train: examples/typology/one-train.conllu
    test: examples/typology/one-test.conllu
  treebank-two:  # test data only: a target
    format: conllu
    test: examples/typology/two-test.conllu
  reviews-one:  # one file, which is split by seed
    format: table
    file: examples/typology/one-reviews.csv
    columns: {text: review, label: verdict}
    labels: {good: positive, bad: negative}

typology:
  # Short names, Hugging Face names or local folders.
  models: [mbert, distilbert/distilbert-base-multilingual-cased]
  languages:
    one: {name: My language, type: fusional, family: Indo-European, script: Latn, pretrained: false,
          pos: treebank-one, sentiment: reviews-one}
    two: {name: Another, type: isolating, family: Niger-Congo, script: Latn, pos: treebank-two}
  # `own` stands for the languages above. Leave these two lines out to join the preset's lists.
  pos: {sources: [vi, own], targets: ["no", tr, ja, own]}
  sentiment: {sources: [own], targets: ["no", ja]}
  # Analysed like `type`, and beside it.
  groupings:
    word_order:
      SVO: [one, "no", vi, two]
      SOV: [tr, ja]
