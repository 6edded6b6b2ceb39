# BERT on all of Marvin and Linzen's pairs, as Goldberg (2019) scored them. From the checkout:
#   snakemake --cores 2 --configfile examples/goldberg.yaml
preset: small
name: goldberg
studies: [syntax]

syntax:
  pairs: [marvin-linzen]
  models: [bert]
  models_sample: null
  masked_scoring: [masked_both_sides]
  # The study needs one LSTM to set a pretrained model against.
  words: [100000]
  widths: [50]
  slices: 1
