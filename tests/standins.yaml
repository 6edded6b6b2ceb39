# The small preset, with local copies in place of corpora that have no mirror.
# Run it from the checkout: snakemake --cores 2 --configfile tests/standins.yaml --config mirror=DIR
preset: small
name: small
corpora:
  semeval-latin-1: &latin
    format: text
    tokenised: true
    licence: not verified
    credit: LatinISE, McGillivray and Kilgarriff 2013; rebuilt from a 2024 export, not the SemEval files
    file: ../shared/corpora/shift/semeval/latin/corpus1.txt.gz
  semeval-latin-2: {<<: *latin, file: ../shared/corpora/shift/semeval/latin/corpus2.txt.gz}
  semeval-latin-gold:
    format: table
    licence: not verified
    credit: SemEval-2020 Task 1, Schlechtweg, McGillivray, Hengchen, Dubossarsky and Tahmasebi 2020
    base: ../shared/corpora/shift/semeval/latin/truth/
    files: {binary: binary.txt, graded: graded.txt}
  arxiv-ai: &arxiv
    format: table
    columns: {text: 2}
    licence: not verified
    credit: arXiv abstracts of 2025 and 2026 and their authors; condensed matter stands in for classical physics
    file: ../shared/corpora/shift/arxiv/cs_ai.tsv.gz
  arxiv-physics: {<<: *arxiv, file: ../shared/corpora/shift/arxiv/cond_mat.tsv.gz}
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
