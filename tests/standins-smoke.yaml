# A rehearsal of the paper preset, on corpora that have a mirror or a local copy. From the checkout:
# snakemake --cores 2 --configfile tests/standins.yaml tests/standins-smoke.yaml --config mirror=DIR
preset: paper
name: paper
smoke: true
keep_models: none
typology:
  pos:
    sources: [el]
    size: [{source: el, sizes: [1000]}]
  sentiment:
    sources: [es]
    targets: [zh, ar]
    size: [{source: es, sizes: [500]}]
metaxl:
  sentiment: {sources: [en-phones]}
syntax:
  text: wikitext-2
  models: [bert, gpt]
shift:
  only: [latin]
corpora:
  wikipedia-en-fr:
    format: parallel
    licence: research use; the news text stays with its publishers
    credit: WMT news test sets, Bojar et al. 2014, dealt into documents in place of Wikipedia
    base: ../shared/corpora/ssnmt/wmt/newstest
    train: [2013.en.gz, 2013.fr.gz]
    dev: [2012.en.gz, 2012.fr.gz]
    test: [2014.en.gz, 2014.fr.gz]
