# Your own languages, grouping and model in the typology study. Put your files where it says, then:
#   snakemake typology --cores 2 --configfile examples/typology.yaml
preset: small  # at most 120 steps and 150 test items; `paper` trains and tests in full
name: my-languages

corpora:
  faroese:  # with training data: a source and a target. Without `dev`, a tenth of train serves.
    format: conllu
    train: data/fo-train.conllu
    test: data/fo-test.conllu
  yoruba:  # test data only: a target
    format: conllu
    test: data/yo-test.conllu
  faroese-reviews:  # one file, which is split by seed
    format: table
    file: data/fo-reviews.csv
    columns: {text: review, label: verdict}
    labels: {good: positive, bad: negative}

typology:
  # Short names, Hugging Face names or local folders.
  models: [mbert, distilbert/distilbert-base-multilingual-cased]
  languages:
    fo: {name: Faroese, type: fusional, family: Indo-European, script: Latn, pretrained: false,
         pos: faroese, sentiment: faroese-reviews}
    yo: {name: Yoruba, type: isolating, family: Niger-Congo, script: Latn, pos: yoruba}
  # `own` stands for the languages above. Leave these two lines out to join the preset's lists.
  pos: {sources: [vi, own], targets: ["no", tr, ja, own]}
  sentiment: {sources: [own], targets: ["no", ja]}
  # Analysed like `type`, and beside it.
  groupings:
    word_order:
      SVO: [fo, "no", vi, yo]
      SOV: [tr, ja]
