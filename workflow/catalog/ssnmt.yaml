# The SSNMT study's corpora. Wikipedia's files are pinned by their first download.
corpora:
  multi30k:
    format: parallel
    licence: none stated; non-commercial research and education only
    credit: Multi30k, Elliott et al. 2016 and 2017; captions of Flickr30k, Young et al. 2014
    base: https://raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56f3846f66a952536ffed4e401d05a/data/task1/raw/
    train: [train.en.gz, train.fr.gz]
    dev: [val.en.gz, val.fr.gz]
    test: [test_2016_flickr.en.gz, test_2016_flickr.fr.gz]
    checksums:
      train.en.gz: sha256:d79cfa999dd4c51d2cb42499b6796d5a882c3a8a961923c25a898c90f8bbd56f
      train.fr.gz: sha256:622e75069e9f4c577425c4f277116ce66e63a2401c0a2312d90073cb12379a3c
      val.en.gz: sha256:14f7d25ddd868909a9213e361768460edcacdd6ab9d1e77b92560dc10c10dc28
      val.fr.gz: sha256:ca3106f1a72390591d25f6c45cb4cd39dec4cd3f123e099748a3ce5256c160e9
      test_2016_flickr.en.gz: sha256:611d361c6334bc7246101d48097c13cf5c4413c5befc793cc629934359d532d9
      test_2016_flickr.fr.gz: sha256:6d326e188d259fb1d04ac19eae3af956559b3a0b93d7635e56c90987c40c8b90

  wikipedia-en-fr:
    format: wikipedia
    licence: CC BY-SA 3.0 and GFDL; the WMT news sets are for research use
    credit: Wikipedia's authors; newstest2012 and 2014 of the WMT shared tasks, Bojar et al. 2014, in the plain-text copy of OPUS-MT
    files:
      en: hf://datasets/wikimedia/wikipedia@b04c8d1ceb2f5cd4588862100d08de323dccfbaa/20231101.en/train-*-of-00041.parquet
      fr: hf://datasets/wikimedia/wikipedia@b04c8d1ceb2f5cd4588862100d08de323dccfbaa/20231101.fr/train-*-of-00017.parquet
      fr_links: https://dumps.wikimedia.org/frwiki/latest/frwiki-latest-langlinks.sql.gz
    dev:
      - &dev_en https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-train/d5e932c96d77596378010aa7e7f1caeb8ccaa9f8/testsets/fr-en/newstest2012.en.gz
      - &dev_fr https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-train/d5e932c96d77596378010aa7e7f1caeb8ccaa9f8/testsets/fr-en/newstest2012.fr.gz
    # All 3,003 sentences, which sacreBLEU calls wmt14/full.
    test:
      - &test_en https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-train/d5e932c96d77596378010aa7e7f1caeb8ccaa9f8/testsets/fr-en/newstest2014-fren.en.gz
      - &test_fr https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-train/d5e932c96d77596378010aa7e7f1caeb8ccaa9f8/testsets/fr-en/newstest2014-fren.fr.gz
    checksums:
      *dev_en : sha256:eb3c96e9a500720803baf13b3c41c37b4eda40e0ac05a67665eb19842b7e9989
      *dev_fr : sha256:5bc289d1a01330afe54c2f8c0c485f3f14c5c03b4a5f3ba45531aaf750598058
      *test_en : sha256:d348eacacc8832317ca39f98adf9f2f7268ed05f49fbc30e7674c43962a425c5
      *test_fr : sha256:01533aa6919868d027735f1e3ac587876dfae9df116baf7a690fea9535a2f360
