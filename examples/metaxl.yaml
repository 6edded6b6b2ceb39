# Does English help a tagger for your language, and does MetaXL add to that? From the checkout:
#   snakemake --cores 2 --configfile examples/metaxl.yaml
#   glotlab predict results/my-ner/metaxl/models/ner-xlmr-en-mine-metaxl-seed1 examples/metaxl/new.txt
# The sentences are toy data in a generated language. Put yours in their place.

preset: small  # short trainings, for a CPU. With a GPU, use `paper`
name: my-ner
studies: [metaxl]
seeds: [1, 2, 3]  # one seed cannot show whether a difference is chance

corpora:
  mine:
    format: bio  # a word and its tag on each line, and a blank line between sentences
    file: examples/metaxl/sentences.bio  # split by seed. Or give `train`, `test` and perhaps `dev`
    dev_share: 0.15
    test_share: 0.3
    # labels: {PERSON: PER, DATE: O}  # rename entity types to match the source's, or drop them

metaxl:
  tasks: [ner]
  experiments: []
  ner:
    sources: [en]  # WikiANN's en, es, zh, id, ka, ru or tr, or another entry of `corpora`
    targets: [mine]
    methods: [target_only, joint, metaxl]
