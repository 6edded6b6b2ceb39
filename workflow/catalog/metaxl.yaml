# The MetaXL study's corpora. Its settings name them without `ner-` or `reviews-`.
corpora:
  ner-en: &wikiann
    format: bio
    licence: none stated; the text is Wikipedia's, CC BY-SA
    credit: WikiANN, Pan et al. 2017; split by Rahimi, Li and Cohn 2019
    base: hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/en/
    train: train-00000-of-00001.parquet
    dev: validation-00000-of-00001.parquet
    test: test-00000-of-00001.parquet
  ner-es: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/es/"}
  ner-zh: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/zh/"}
  ner-id: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/id/"}
  ner-ka: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/ka/"}
  ner-ru: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/ru/"}
  ner-tr: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/tr/"}
  ner-qu: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/qu/"}
  ner-cdo: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/cdo/"}
  ner-ilo: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/ilo/"}
  ner-xmf: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/xmf/"}
  ner-mhr: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/mhr/"}
  ner-mi: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/mi/"}
  ner-tk: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/tk/"}
  ner-gn: {<<: *wikiann, base: "hf://datasets/unimelb-nlp/wikiann@f0a3be6dc5564c0cc4150bb660144800a1f539d4/gn/"}

  # In place of the paper's MARC, which may not be passed on. Its test part is ample as a source.
  reviews-en:
    format: table
    licence: Apache-2.0
    credit: Amazon polarity, Zhang, Zhao and LeCun 2015; reviews from McAuley and Leskovec 2013
    base: hf://datasets/fancyzhx/amazon_polarity@9d9c45c18f8c3cf1b23a3c27917b60cbf28f3289/amazon_polarity/
    train: test-00000-of-00001.parquet
    columns: {text: content, label: label}
  reviews-en-phones:
    format: table
    licence: not verified
    credit: Sentiment Labelled Sentences, Kotzias et al. 2015
    base: https://raw.githubusercontent.com/microsoft/ML-Server-Python-Samples/602efb8f561998d438fed0c51f63a6ecd3077248/microsoftml/202/data/sentiment_analysis/
    train: amazon_cells_labelled.txt
    columns: {text: 1, label: 2}
    checksums:
      amazon_cells_labelled.txt: sha256:47003fc0a0d4840b00e96e715b6189bad09e7443a3da41c4cbe12ffc79f86ae3
  reviews-te:
    format: text
    licence: none stated
    credit: Sentiraama product reviews, Gangula and Mamidi 2018, from a third party's copy; split by Xia et al. 2021
    files:
      positive: &te_positive https://raw.githubusercontent.com/Sathvik6323/Telugu-sentiment-analysis-research-hub/e72fe7e557dd6adcdc3c5e0543f0f9c902f66703/sentiraama/sentiraama%20dataset/Product%20Reviews/product_pos.txt
      negative: &te_negative https://raw.githubusercontent.com/Sathvik6323/Telugu-sentiment-analysis-research-hub/e72fe7e557dd6adcdc3c5e0543f0f9c902f66703/sentiraama/sentiraama%20dataset/Product%20Reviews/product_neg.txt
      split_index: &index https://raw.githubusercontent.com/microsoft/MetaXL/a3ddebeb762e94e1c4cc814527365b5c234f6e06/data/data_index.txt
    checksums:
      *te_positive : sha256:e12d0dbc8e8a8aa6740ef94a0b3dcf6e667a9f1b636840d029c6a5ed186f9ebf
      *te_negative : sha256:fb9d110e58a76f370f4152e8bbee98743c227771491828f3853a4e49981d2e1c
      *index : &index_checksum sha256:d5b1c1d1eb309b531447f538a37f96882374d740126805c18bb3b975e4f49893
  reviews-fa:
    format: table
    licence: no licence file; its authors offer it for free use
    credit: SentiPers, Hosseini et al. 2018; split by Xia et al. 2021
    files:
      sheet: &fa_sheet https://raw.githubusercontent.com/phosseini/SentiPers/5a8da17f2d392c835ee327df3d17a0ddf8bdb3b2/data/sentipers.xlsx
      split_index: *index
    checksums:
      *fa_sheet : sha256:38d0c45f634c49e77367e25b20630cc28c652b07baa1595875a1ae3a29691d98
      *index : *index_checksum
