# Universal Dependencies 2.7, by commit. A `git:` checksum is the file's id in its repository.
corpora:
  ud-de:
    format: conllu
    licence: CC BY-SA 4.0
    credit: 'Universal Dependencies, UD_German-HDT: Borges Völker, Wendt, Hennig and Köhn 2019'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_German-HDT/a5c5a050ef05dfd049548a22495dd4f2f22244b6/
    train: de_hdt-ud-train-a-1.conllu
    dev: de_hdt-ud-dev.conllu
    test: de_hdt-ud-test.conllu
    checksums:
      de_hdt-ud-dev.conllu: git:be071c58a7fe38ec0d913ba285ba81499247f59e
      de_hdt-ud-test.conllu: git:ec07e95caa8926432a679018e0295fed00f920df
      de_hdt-ud-train-a-1.conllu: git:158e3498752af3ab5aa99dee2386b3e8b1c36dfa
  ud-de-whole:
    format: conllu
    licence: CC BY-SA 4.0
    credit: 'Universal Dependencies, UD_German-HDT: Borges Völker, Wendt, Hennig and Köhn 2019'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_German-HDT/a5c5a050ef05dfd049548a22495dd4f2f22244b6/
    train:
    - de_hdt-ud-train-a-1.conllu
    - de_hdt-ud-train-a-2.conllu
    - de_hdt-ud-train-b-1.conllu
    - de_hdt-ud-train-b-2.conllu
    dev: de_hdt-ud-dev.conllu
    test: de_hdt-ud-test.conllu
    checksums:
      de_hdt-ud-dev.conllu: git:be071c58a7fe38ec0d913ba285ba81499247f59e
      de_hdt-ud-test.conllu: git:ec07e95caa8926432a679018e0295fed00f920df
      de_hdt-ud-train-a-1.conllu: git:158e3498752af3ab5aa99dee2386b3e8b1c36dfa
      de_hdt-ud-train-a-2.conllu: git:1ed54f7f338746951209ed65e83376a4809979d4
      de_hdt-ud-train-b-1.conllu: git:15ec5b5655401bf5d130c46b2492dd13295631ef
      de_hdt-ud-train-b-2.conllu: git:ac9b54b25de07f4e5ba59f0d439c4849c4040eb4
  ud-es:
    format: conllu
    licence: GNU GPL 3.0
    credit: 'Universal Dependencies, UD_Spanish-AnCora: Martínez Alonso, Héctor; Zeman, Daniel'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Spanish-AnCora/da8e4d8a571e5463be88fe914091d1991080d080/
    train: es_ancora-ud-train.conllu
    dev: es_ancora-ud-dev.conllu
    test: es_ancora-ud-test.conllu
    checksums:
      es_ancora-ud-dev.conllu: sha256:ed7892d5b672908ee092989626e591bf38d19ed04b0feb54a91a06a2e5843de8
      es_ancora-ud-test.conllu: sha256:76e0b225339c974a57812fc12254261fecbe2953b1d7c6c561d98b121b5a0ca3
      es_ancora-ud-train.conllu: git:2a56de67dfea6723d5a6e71bd5e3ada0be8ccea3
  ud-sk:
    format: conllu
    licence: CC BY-SA 4.0
    credit: 'Universal Dependencies, UD_Slovak-SNK: Gajdošová, Katarína; Šimková, Mária; Zeman, Daniel'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Slovak-SNK/a2f8a8b43466655a38d1db0adf06935c7bd4e377/
    train: sk_snk-ud-train.conllu
    dev: sk_snk-ud-dev.conllu
    test: sk_snk-ud-test.conllu
    checksums:
      sk_snk-ud-dev.conllu: sha256:e3e24538a2fddc20da8aaef779d4e90657317521e40911bf1199c528e655be70
      sk_snk-ud-test.conllu: sha256:2173e1b150d6b2d095cea6176aeb2bd6a58deba527dec2f554a1419f80c6616d
      sk_snk-ud-train.conllu: git:4adabf884ec4e1452ab293f89b63d02ec6897b8e
  ud-no:
    format: conllu
    licence: CC BY-SA 4.0
    credit: 'Universal Dependencies, UD_Norwegian-Bokmaal: Øvrelid, Lilja; Jørgensen, Fredrik; Hohle, Petter'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Norwegian-Bokmaal/4ea2c928f6c17f1b843cca81d8dada1cbe102077/
    train: no_bokmaal-ud-train.conllu
    dev: no_bokmaal-ud-dev.conllu
    test: no_bokmaal-ud-test.conllu
    checksums:
      no_bokmaal-ud-dev.conllu: sha256:2cdd66b6234a6ec7a159ddaeccf1b1b59870dcc52d4244f1eed672a6e134a28c
      no_bokmaal-ud-test.conllu: sha256:af18dd7c570b12a4498e76aebaf41a24e7818b81b595a48b42cb424bb45980c8
      no_bokmaal-ud-train.conllu: git:48eef9d6fae8869505d45fce044c7518e0c28638
  ud-el:
    format: conllu
    licence: CC BY-NC-SA 3.0
    credit: 'Universal Dependencies, UD_Greek-GDT: Prokopidis, Prokopis'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Greek-GDT/99df06ef14fdb01a52ea4e594333d14886375153/
    train: el_gdt-ud-train.conllu
    dev: el_gdt-ud-dev.conllu
    test: el_gdt-ud-test.conllu
    checksums:
      el_gdt-ud-dev.conllu: sha256:5d0a2e45384b603b23f12e72a22cd0850bec78356484433bba89107f964e78ee
      el_gdt-ud-test.conllu: sha256:3ac83e7f7e0e579de16b9b58ff1469a00e81320f8ed19da538bd671798f78bb0
      el_gdt-ud-train.conllu: sha256:f275c9afc7c6065df94081f85cec68b673012b35f4c2faa70bf417c95c954bcf
  ud-zh:
    format: conllu
    licence: CC BY-SA 4.0
    credit: 'Universal Dependencies, UD_Chinese-GSD: Shen, Mo; McDonald, Ryan; Zeman, Daniel; Qi, Peng'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-GSD/3affe5ce84fee7dc8530478f39728122fa96926d/
    train: zh_gsd-ud-train.conllu
    dev: zh_gsd-ud-dev.conllu
    test: zh_gsd-ud-test.conllu
    checksums:
      zh_gsd-ud-dev.conllu: sha256:2857854b16c283d1df23fb10cf934fb4f4e6d2e1170ed90a554b6198e866da8c
      zh_gsd-ud-test.conllu: sha256:91ad218ebe00dc8f9e3091f8486bf87ef2f09cc21817fa24ec613866e9fe82ca
      zh_gsd-ud-train.conllu: git:fefa9694d32274ba5f761839b553527428a7e54c
  ud-vi:
    format: conllu
    licence: CC BY-SA 4.0
    credit: 'Universal Dependencies, UD_Vietnamese-VTB: Nguyễn Thị, Lương; Hà Mỹ, Linh; Lê Hồng, Phương; Nguyễn Thị Minh, Huyền'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Vietnamese-VTB/0edef6d63df949aea0494c6d4ff4f91bb1959019/
    train: vi_vtb-ud-train.conllu
    dev: vi_vtb-ud-dev.conllu
    test: vi_vtb-ud-test.conllu
    checksums:
      vi_vtb-ud-dev.conllu: sha256:00eba1edf095a46de61a823d6688f217ba7146f1358b82f3cf3a4bd7d6f0704e
      vi_vtb-ud-test.conllu: sha256:b08df1cac9f1707ca0e6b079b36f51937a62ea4e25112e6cdc11b31b68583ba3
      vi_vtb-ud-train.conllu: sha256:91f68ce021e3efb077b941a6003a7f9c61e0a9bfc0ef0a5452ab08387db0dc9e
  ud-th:
    format: conllu
    licence: CC BY-SA 3.0
    credit: 'Universal Dependencies, UD_Thai-PUD: Uszkoreit, Hans; Macketanz, Vivien; Burchardt, Aljoscha; Harris, Kim; Marheinecke, Katrin; Petrov, Slav; Kayadelen, Tolga; Attia, Mohammed; Elkahky, Ali; Yu, Zhuoran; Pitler, Emily; Lertpradit, Saran; Nitisaroj, Rattima; Sawanakunanon, Yanin; Popel, Martin; Zeman, Daniel'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Thai-PUD/36e89e1597105360fef0530ab9935575f55bead3/
    test: th_pud-ud-test.conllu
    checksums:
      th_pud-ud-test.conllu: sha256:1b4a222b8ed3f262ff2979bf9a1f37c824b151c1d3b10ae07c194fa7b4311a8d
  ud-yue:
    format: conllu
    licence: CC BY-SA 4.0
    credit: 'Universal Dependencies, UD_Cantonese-HK: Gerdes, Kim; Lee, John; Leung, Herman; Wong, Tak-sum'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Cantonese-HK/f0de6eefd249ccd13746d7633281c970cc85abc7/
    test: yue_hk-ud-test.conllu
    checksums:
      yue_hk-ud-test.conllu: sha256:9f81ffc7040161c821ab460fec933e079ea99abb47ef30b74821877da2cbf351
  ud-id:
    format: conllu
    licence: CC BY-SA 4.0
    credit: 'Universal Dependencies, UD_Indonesian-GSD: McDonald, Ryan; Nivre, Joakim; Zeman, Daniel; Larasati, Septina Dian'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Indonesian-GSD/3095a0c184b533749f875d439f1a942334db1fec/
    train: id_gsd-ud-train.conllu
    dev: id_gsd-ud-dev.conllu
    test: id_gsd-ud-test.conllu
    checksums:
      id_gsd-ud-dev.conllu: sha256:3de936f3ffe131630525e15b930725bba889148ff217c4472cdb705c7a07624a
      id_gsd-ud-test.conllu: sha256:e1dc250145564cf6443c6880b1e5a67f0be7af04bec04ae6787e6193795d7144
      id_gsd-ud-train.conllu: git:5a40daaa5ae07f06b33408810bd6904507dea188
  ud-fi:
    format: conllu
    licence: CC BY-SA 4.0
    credit: 'Universal Dependencies, UD_Finnish-TDT: Ginter, Filip; Kanerva, Jenna; Laippala, Veronika; Miekka, Niko; Missilä, Anna; Ojala, Stina; Pyysalo, Sampo'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Finnish-TDT/ffb3023bae36f45e207dc9640cac1a917e269a93/
    train: fi_tdt-ud-train.conllu
    dev: fi_tdt-ud-dev.conllu
    test: fi_tdt-ud-test.conllu
    checksums:
      fi_tdt-ud-dev.conllu: sha256:bd0460795bc26182170ce8a9319e3f93a66b6f6faefb19ffd250fc9a1710a8ae
      fi_tdt-ud-test.conllu: sha256:4f5656a5848df334b17489f17f66b76509d8a4d95d2a165aff0998161ae1fd5b
      fi_tdt-ud-train.conllu: git:00bf559e82a55c66f850f10f36f2cebda7416984
  ud-eu:
    format: conllu
    licence: CC BY-NC-SA 3.0
    credit: 'Universal Dependencies, UD_Basque-BDT: Aranzabe, Maria Jesus; Atutxa, Aitziber; Bengoetxea, Kepa; Diaz de Ilarraza, Arantza; Goenaga, Iakes; Gojenola, Koldo; Uria, Larraitz'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Basque-BDT/6adf0eb6842160a430d35e22305faa0ab2f18223/
    train: eu_bdt-ud-train.conllu
    dev: eu_bdt-ud-dev.conllu
    test: eu_bdt-ud-test.conllu
    checksums:
      eu_bdt-ud-dev.conllu: sha256:11c7dadcf9bd4697e5995f3e1584066f969e1cc9276f6e91b56b94314c609616
      eu_bdt-ud-test.conllu: sha256:6e50eda7608c7a68c52cd94ba7dab1ff0d6f5d5059347c19ef6ebd6660f974a1
      eu_bdt-ud-train.conllu: git:ec05f7e6fb3bc667892e5facff9242f87fbccc7b
  ud-ko:
    format: conllu
    licence: CC BY-SA 4.0
    credit: 'Universal Dependencies, UD_Korean-Kaist: Choi, Jinho; Han, Na-Rae; Hwang, Jena; Chun, Jayeol'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Korean-Kaist/6df3c79c58b111a3225eca27a84f2137a69e6472/
    train: ko_kaist-ud-train.conllu
    dev: ko_kaist-ud-dev.conllu
    test: ko_kaist-ud-test.conllu
    checksums:
      ko_kaist-ud-dev.conllu: sha256:f510be6e7f12afc2a4614a04c1493a73111422c426fc47f9c8a57be46b33ffc5
      ko_kaist-ud-test.conllu: sha256:6c18d9c8c415f760e89bf2f90fe47b8dda3dc469de7fbda9438387e8320befab
      ko_kaist-ud-train.conllu: git:e0bba6202d4efb6d0796ef7d35a895df1a85903d
  ud-ja:
    format: conllu
    licence: CC BY-SA 4.0
    credit: 'Universal Dependencies, UD_Japanese-GSD: Omura, Mai; Miyao, Yusuke; Kanayama, Hiroshi; Matsuda, Hiroshi; Wakasa, Aya; Yamashita, Kayo; Asahara, Masayuki; Tanaka, Takaaki; Murawaki, Yugo; Matsumoto, Yuji; Mori, Shinsuke; Uematsu, Sumire; McDonald, Ryan; Nivre, Joakim; Zeman, Daniel'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Japanese-GSD/0001c926788203b11c417c4bc624913fc636cf40/
    train: ja_gsd-ud-train.conllu
    dev: ja_gsd-ud-dev.conllu
    test: ja_gsd-ud-test.conllu
    checksums:
      ja_gsd-ud-dev.conllu: sha256:aa276e31db568486ed6a2f989110ad575f4da9de88bde0b7b84f859df697226c
      ja_gsd-ud-test.conllu: sha256:82a0e132140d41e9013dfe238e6d4d450655c8f9d088491feaa365b3c2be1512
      ja_gsd-ud-train.conllu: git:d41828209cfb5b761ba216a6f89131ac9bd28706
  ud-tr:
    format: conllu
    licence: CC BY-NC-SA 4.0
    credit: 'Universal Dependencies, UD_Turkish-IMST: Çöltekin, Çağrı; Cebiroğlu Eryiğit, Gülşen; Gökırmak, Memduh; Kaşıkara, Hüner; Sulubacak, Umut; Tyers, Francis'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Turkish-IMST/1a8c86a0cd3a937d83a0349cee35f43ffc5b8930/
    train: tr_imst-ud-train.conllu
    dev: tr_imst-ud-dev.conllu
    test: tr_imst-ud-test.conllu
    checksums:
      tr_imst-ud-dev.conllu: sha256:ef5f61c81033a2d7d1a9520a335ae40c64b60a086f3839c4526f2a82d29fe28c
      tr_imst-ud-test.conllu: sha256:81da92f533e370bfa3108b3986cca9d5ddfdd37f8478c1fb9ac5861836b4ffc9
      tr_imst-ud-train.conllu: sha256:143433753b110aa599aaee26992980e510609881b2ba7dcb46a56596560280e8
  ud-ar:
    format: conllu
    licence: CC BY-NC-SA 3.0
    credit: 'Universal Dependencies, UD_Arabic-PADT: Zeman, Daniel; Žabokrtský, Zdeněk; Saleh, Shadi'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Arabic-PADT/a5aa2fcc45c666e16f675604230b0f7736f21edc/
    train: ar_padt-ud-train.conllu
    dev: ar_padt-ud-dev.conllu
    test: ar_padt-ud-test.conllu
    checksums:
      ar_padt-ud-dev.conllu: git:aa8a128ea0914be9c8715b5b7ee317af86d932f1
      ar_padt-ud-test.conllu: git:5f9ec2c51f9ed8ffe8d31003b998ab1760c4cd13
      ar_padt-ud-train.conllu: git:0c816a00eb1451c121b98bccb720ff5b4f12261f
  ud-he:
    format: conllu
    licence: CC BY-NC-SA 4.0
    credit: 'Universal Dependencies, UD_Hebrew-HTB: Goldberg, Yoav; Tsarfaty, Reut; More, Amir; Sadde, Shoval; Basmov, Victoria'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Hebrew-HTB/57517f0eba114b996804b3dc5f00fe36e28941d5/
    train: he_htb-ud-train.conllu
    dev: he_htb-ud-dev.conllu
    test: he_htb-ud-test.conllu
    checksums:
      he_htb-ud-dev.conllu: sha256:361560ad90cc9b16e8a75f245362239b4e6734f914fc8fddcda036e871a87f99
      he_htb-ud-test.conllu: sha256:d1bed9b4040a49fe76251adb52bdd6553e3c56ca200b4733a67cf4a0250cb762
      he_htb-ud-train.conllu: git:de53ddcb8076fa9b0d2a9877e4cb7eaa788f7a10
  ud-mt:
    format: conllu
    licence: CC BY-SA 4.0
    credit: 'Universal Dependencies, UD_Maltese-MUDT: Čéplö, Slavomír; Zeman, Daniel'
    base: https://raw.githubusercontent.com/UniversalDependencies/UD_Maltese-MUDT/94c7500268d4048089df398cfaeea268ce619ab3/
    train: mt_mudt-ud-train.conllu
    dev: mt_mudt-ud-dev.conllu
    test: mt_mudt-ud-test.conllu
    checksums:
      mt_mudt-ud-dev.conllu: sha256:72dd3794fe71b2312bf64a53ace4cabe26ddd9894147e9c1377bb95e82168741
      mt_mudt-ud-test.conllu: sha256:581081739a2c82c7441e45cff62adfd130d31385eede8991acee1836b093f54b
      mt_mudt-ud-train.conllu: sha256:bf7ce62df626ba7f6c4318b4f71fcd053bca0ea150d9ab388721c23d7caea60b
  ud-arq:
    format: conllu
    licence: CC BY-SA 4.0 (licence of the base treebank; none stated for the transliteration)
    credit: Seddah et al. 2020; Arabic-script layer by Touileb and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/ud/ar_dz/
    train: train.conllu
    dev: dev.conllu
    test: test.conllu
    checksums:
      dev.conllu: sha256:083a8c341f86352ef7249fa035e55e887e4699233ddc3361aa6bd27cf9e890b6
      test.conllu: sha256:ecd3a930027baa60465d0f16f792239c489ca8600cf068029d920c37e1184425
      train.conllu: sha256:9be7291b48bf40dadb54e2592970c39b3877cd8ac7fb67e21409c0f8c275842b
