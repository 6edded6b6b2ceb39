# Local copies of the MetaXL study's corpora that have no mirror.
preset: small
name: small
corpora:
  ner-en: &source
    format: bio
    licence: none stated; the text is Wikipedia's, CC BY-SA
    credit: WikiANN, Pan et al. 2017; split by Rahimi, Li and Cohn 2019
    base: ../shared/corpora/wikiann/sources/
    train: train-en.tsv.gz
    dev: dev-en.tsv.gz
  ner-qu: &target
    <<: *source
    base: ../shared/corpora/wikiann/targets/qu/
    train: train.tsv
    dev: dev.tsv
    test: test.tsv
  ner-gn: {<<: *target, base: ../shared/corpora/wikiann/targets/gn/}
