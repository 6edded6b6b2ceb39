# The shift study's corpora. Only the UK/US word lists have a known checksum; the others are
# pinned by their first download.
corpora:
  semeval-english-gold:
    <<: &english
      archive: https://www2.ims.uni-stuttgart.de/data/sem-eval-ulscd/semeval2020_ulscd_eng.zip
      base: semeval2020_ulscd_eng/
      licence: not verified
      credit: SemEval-2020 Task 1, Schlechtweg, McGillivray, Hengchen, Dubossarsky and Tahmasebi 2020; text from CCOHA
    format: table
    files: {binary: truth/binary.txt, graded: truth/graded.txt}
  semeval-english-1: {<<: *english, format: text, tokenised: true, file: corpus1/lemma}
  semeval-english-2: {<<: *english, format: text, tokenised: true, file: corpus2/lemma}
  semeval-german-gold:
    <<: &german
      archive: https://www2.ims.uni-stuttgart.de/data/sem-eval-ulscd/semeval2020_ulscd_ger.zip
      base: semeval2020_ulscd_ger/
      licence: not verified
      credit: SemEval-2020 Task 1, Schlechtweg, McGillivray, Hengchen, Dubossarsky and Tahmasebi 2020; text from DTA, BZ and ND
    format: table
    files: {binary: truth/binary.txt, graded: truth/graded.txt}
  semeval-german-1: {<<: *german, format: text, tokenised: true, file: corpus1/lemma}
  semeval-german-2: {<<: *german, format: text, tokenised: true, file: corpus2/lemma}
  semeval-latin-gold:
    <<: &latin
      archive: https://zenodo.org/record/3734089/files/semeval2020_ulscd_lat.zip
      base: semeval2020_ulscd_lat/
      licence: not verified
      credit: SemEval-2020 Task 1, Schlechtweg, McGillivray, Hengchen, Dubossarsky and Tahmasebi 2020; text from LatinISE
    format: table
    files: {binary: truth/binary.txt, graded: truth/graded.txt}
  semeval-latin-1: {<<: *latin, format: text, tokenised: true, file: corpus1/lemma}
  semeval-latin-2: {<<: *latin, format: text, tokenised: true, file: corpus2/lemma}
  semeval-swedish-gold:
    <<: &swedish
      archive: https://zenodo.org/record/3730550/files/semeval2020_ulscd_swe.zip
      base: semeval2020_ulscd_swe/
      licence: CC BY 4.0
      credit: SemEval-2020 Task 1, Schlechtweg, McGillivray, Hengchen, Dubossarsky and Tahmasebi 2020; text from KubHist2
    format: table
    files: {binary: truth/binary.txt, graded: truth/graded.txt}
  semeval-swedish-1: {<<: *swedish, format: text, tokenised: true, file: corpus1/lemma}
  semeval-swedish-2: {<<: *swedish, format: text, tokenised: true, file: corpus2/lemma}

  s4-bnc: &vectors
    format: vectors
    licence: not verified
    credit: Word vectors of Gruppi, Adali and Chen 2021
    archive: https://zenodo.org/record/3890109/files/wordvectors.zip?download=1
    base: wordvectors/
    file: ukus/bnc.vec
  s4-coca: {<<: *vectors, file: ukus/coca.vec}
  arxiv-ai: {<<: *vectors, file: arxiv/arXiv_category_cs.AI.vec}
  arxiv-physics: {<<: *vectors, file: arxiv/arXiv_category_physics.class-ph.vec}

  ukus-gold:
    format: table
    licence: Apache-2.0
    credit: Word lists of Gruppi, Adali and Chen 2021
    base: https://raw.githubusercontent.com/IBM/S4_semantic_shift/0249d6b44da7d5b01b4522c6950085bf6ab95fd7/data/ukus/
    files: {stable: dict_similar.txt, changed: dict_dissimilar.txt}
    checksums:
      dict_similar.txt: sha256:801ce1030972a22842fde490c358c510ec5ba73746e4d24c51185253cb4d609e
      dict_dissimilar.txt: sha256:02a8b42a7dd443716e1deba9fccc9589261849bc959423c509e9b1e149fad0e9
  bnc:
    format: text
    file: data/bnc
    licence: your own
    credit: British National Corpus
    obtain: a folder with the British National Corpus as plain text, which needs a licence of your own.
  coca:
    format: text
    file: data/coca
    licence: your own
    credit: Corpus of Contemporary American English, Mark Davies
    obtain: a folder with the full text of COCA, which needs a licence of your own.
