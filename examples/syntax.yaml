# The syntax study on your own text and pairs. From the checkout:
#   snakemake --cores 2 --configfile examples/syntax.yaml
# The two files are toy German, made from templates. Put yours in their place, and raise the sizes.
preset: small
name: my-syntax
studies: [syntax]

corpora:
  my-text:
    format: text
    file: examples/syntax/text.txt  # its last tenth is the dev text; or give `train` and `dev`
  my-pairs:
    format: pairs
    file: examples/syntax/pairs.csv

syntax:
  text: my-text
  vocabulary: 30000  # the text's commonest words, in place of the English list
  words: [400, 2500]
  widths: [32]
  slices: 2
  training: {epochs: 8, batch_size: 5, window: 15, learning_rate: 5}  # for so small a text
  pairs: [my-pairs]
  models: []  # such as [mbert], any causal or masked Hugging Face name, or a folder
