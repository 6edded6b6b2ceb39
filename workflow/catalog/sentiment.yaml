# The typology paper's own splits, which had no seed and cannot be rebuilt. 0 is negative, 1 positive.
corpora:
  sentiment-de:
    format: table
    licence: none found
    credit: GermEval 2017, Wojatzki et al. 2017; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/de/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:76dc7c9cc10913dfdaec55d96b6de3a4c30d1e34ed63e1ead15a0101b78384a6
      dev.csv: sha256:6c1ff6d8ded5a873a240cd70576414de09722ba36ffc92fb70014773e93fc629
      test.csv: sha256:f68e27ab30fa159148d9394a1d55145ec1537a6baaa372ce2a4d60d78647117c
  sentiment-es:
    format: table
    licence: none found
    credit: OpeNER hotel reviews, Agerri et al. 2013; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/es/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:b366eb899b1ffcc6bdc017c6d94f503329f2e8124f9f4be1bc0456a523719be3
      dev.csv: sha256:816ec46d044ab709d70656af48e600c667749ef219d31ced6e3b01b8dba7dcfb
      test.csv: sha256:946801758f06f9cbb1abcc44475c317c9b6d3468d684d1c7d1d5737343aa71f0
  sentiment-sk:
    format: table
    licence: none found
    credit: Pecar et al. 2019; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/sk/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:f4147a8eae7754c6dfd474d4823b301f3117ab05f3a731565bb7e7cffcab5fa6
      dev.csv: sha256:43b5ed30c2492b142ba749e5069075dfdad848efdb7956a958b19d95cf3a962e
      test.csv: sha256:1d48e8ede0bbd66f66cbeefb221e0a9284fde1b996887380dd37692ea89c4158
  sentiment-no:
    format: table
    licence: CC BY-NC 4.0
    credit: NoReC_fine, Ovrelid et al. 2020; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/no/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:4789892063b70fe6f1cc69dc3973968a98762a61d91f03eaa99cd8102ccba8b3
      dev.csv: sha256:f85f5bde866162c86aa9d6c443532757a173e626704c5011078b41c18ebec941
      test.csv: sha256:28c95c7b1f13ac887b6efe245576d3f469f8481833ec1188bdd1a7b450a43231
  sentiment-el:
    format: table
    licence: none found
    credit: Tsakalidis et al. (GRGE); Kalamatianos et al. 2015; github.com/dimitrakatseli/review_sentiment_analysis; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/el/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:c44cc2e97536222d195f0b69ab598bb9ea8c8f3c23720e74522a5831144de755
      dev.csv: sha256:53d6465bf52d50338f8c654d615847e68a34dfe5bb63ad9f9b149bcc2d344c89
      test.csv: sha256:2208f3ca74f5fa04685b17c00deb9d7cd925327b1dbd44fa6a0017daf2f000bf
  sentiment-zh:
    format: table
    licence: MIT (source repository; third-party review text)
    credit: github.com/ljw9609/SentimentAnalysis, copyright 2018 Lyu Jiawei; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/zh/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:0bfcce634ba75f81a57be83395eed9502a6698410df5e2d91b9ed05ab6e23155
      dev.csv: sha256:09289a81193b924ee6d8a2b43cb4932675b7974c4c2306b756d7abc5e8e95acf
      test.csv: sha256:20a379de35a4bb36a9085419b50a62bef414708b71730403a01e00a19a9059da
  sentiment-vi:
    format: table
    licence: source marked not public by the study authors
    credit: VLSP 2016 technology reviews; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/vi/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:53e2fff95d4f57b423e8d29e14c7c62e5aad5fcd6d7656ce389a0dff9de8a837
      dev.csv: sha256:155fe04256354bb56dcd8957b28c5f695089d2b218dee61975c242d24b0c1e8a
      test.csv: sha256:85713d2b2d720081e867c698cee6be49f3cb65e3be70099101693ba0237c90a3
  sentiment-th:
    format: table
    licence: CC0 1.0
    credit: Wisesight Sentiment, Suriyawongkul et al. 2019; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/th/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:682d69e1abaac90ba38665935a42ae99853e4a27eb6614750df0598efa46c9fb
      dev.csv: sha256:d181c099c7214b158caf12609b96ee672fd67ed8b069ae2a1cf7ca9c35262bfe
      test.csv: sha256:684fe1a3002df0ca753b1542138e6ac2fd768468cd833bca7f75ff32230f00ae
  sentiment-yue:
    format: table
    licence: none found
    credit: Openrice Cantonese, Xiang 2019; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/zh_yue/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: git:ec51954c4117a9c5a3ea1f3fa79c7078d1a0ba1f
      dev.csv: sha256:05592ed85f57b5473d5678963ac179f040f5c50b653fe26bcb541fb3a2529c48
      test.csv: sha256:1e1e8f7a8a697fefb7dfac2c9d1c3e8d2d3340e86cd25940a109882913987b25
  sentiment-id:
    format: table
    licence: not confirmed (the related IndoNLU release is Apache-2.0)
    credit: Purwarianti and Crisdayanti 2019; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/id/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:23131cfde295195ec7632ee349d89db6c774f64d82bfdd7f3bdf87ee43759ecc
      dev.csv: sha256:00dd397858c7e49d0ca0352c0008917ebb85a8c075e681939efd14315865b895
      test.csv: sha256:6ea9f0c927a7d0843057436ca8108119fa7202cbc07393ac3363883fe590b8af
  sentiment-fi:
    format: table
    licence: CC BY 4.0
    credit: FinnSentiment, Linden, Jauhiainen and Hardwick 2020; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/fi/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:db8bbcff1b128e54a91396b080a48ee9230f32e61542b552dbe6036bdcb4dcc8
      dev.csv: sha256:6d376ffab8d60355666e9a9aa962d6eaa32c0a808cca9a638ceb91b224d19369
      test.csv: sha256:58114d131bf8a4cf79daa04241233588c644c9aa7d45b9f7d22388742bc1fca8
  sentiment-eu:
    format: table
    licence: CC BY-NC 3.0
    credit: MultiBooked, Barnes et al. 2018; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/eu/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:75d135202963b50f01a1005188a9ad587a607074fa94377d9f63eeafc005397a
      dev.csv: sha256:5fb41ed63ef5365f85b183da53cce8501ebaf1d80d1eec9240f5291a473289c2
      test.csv: sha256:3d7701a1f63d59ebcf847883fa294518854d3baa135b3d1e87dca79df30dac7b
  sentiment-ko:
    format: table
    licence: CC0 1.0
    credit: Naver Sentiment Movie Corpus, github.com/e9t/nsmc; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/ko/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:66f08aca1cacb1108b8e13525d4e8f912c36a67cf0ef24a18745a59847880623
      dev.csv: sha256:81d1bc0f07fab50b80040d27c38753da9584f49511f27c6da8bceef5613709ea
      test.csv: sha256:c5e18dc1d5631c9609718812de4281d94ec9d8c796a0be4407ca6a76ca15310f
  sentiment-ja:
    format: table
    licence: GPL-3.0 (source repository; third-party review text)
    credit: github.com/Darkmap/japanese_sentiment; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/ja/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:b132e9bb13223b9b609b6bcd20dca7d235384c123abc6906dde946dfe214c392
      dev.csv: sha256:c7da728b3cc5b9336e8c0445685fa2bb46756fa714a907530a5fef28e5ba0501
      test.csv: sha256:4ac3c42e156932e2b33664e2629dd06f84c601fd47aa7979c5578856f1edd712
  sentiment-tr:
    format: table
    licence: SemEval-2016 terms; do not redistribute
    credit: SemEval-2016 restaurant reviews, and shop reviews; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/tr/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:0d91da1c31b003824768ec36b30f5ecc970446114df961c77034105ac4989305
      dev.csv: sha256:169d857b3f22e5a1ec7bee43fbf4d8da34f2d85163ef1e7e052dd2d29f5d38af
      test.csv: sha256:6dbe3e43c90e3900f744e278b5f1d12d0c628376cd1351ebd53cc5679bcb25d6
  sentiment-ar:
    format: table
    licence: GPL-2.0 (ASTD); none found (ArTwitter)
    credit: ASTD, Nabil et al. 2015; ArTwitter, Abdulla et al. 2013; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/ar/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:fcea601e085b425c2d239fffca370cc0417745f5cbc4d67751b11fc8c154b1a7
      dev.csv: sha256:2e8a9e6bcca7787cd5436eb424f00c8da1216d925ec7fb6a7482761c30aba2c8
      test.csv: sha256:0ed6db51ad5abbba41c3aba4401cee1cf7075af2be1e50997170e6f738b06236
  sentiment-he:
    format: table
    licence: MIT
    credit: Amram et al. 2018, copyright 2018 OMIlab, The Open University of Israel; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/he/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:6dc78d7ab47d3b6ba1b6468e63d299e6a084d01c064be4acc4669d6b14ae96b3
      dev.csv: sha256:c0a5e018f0e86bb9b93276d488de46bb471641e5b57b5cdbda7aa3bda90b2946
      test.csv: sha256:08ca95005d09348e7cf64c1e8011344571de315bfff5a049f92f9d0f02135141
  sentiment-arq:
    format: table
    licence: CC BY-SA 4.0 (base treebank); none stated for the labels
    credit: Seddah et al. 2020; Touileb and Barnes 2021; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/ar_dz/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:b1ee0c2b0e99f7dd18e9e80db1c51a35f56e8d00f390a64d7906435dbeab1a4b
      dev.csv: sha256:150d9e8d13fcc863b323f1761c660bee2322213f7e290ae25ce64d8fdded74e8
      test.csv: sha256:cbf034bac198cc739bdc7c4d27937aa62adb093b1eb25b38573df27c2c136413
  sentiment-mt:
    format: table
    licence: CC BY-NC-SA 4.0 (Malta Budget 2018); none found (microblogs)
    credit: Cortis and Davis 2019; Dingli and Sant 2016; binarised and split by Martinez-Garcia, Badia and Barnes 2021
    base: https://raw.githubusercontent.com/jerbarnes/typology_of_crosslingual/f18142f81265d8be0823c24f6b2f831b1828a80a/data/sentiment/mt/
    train: train.csv
    dev: dev.csv
    test: test.csv
    columns: {label: 1, text: 2}
    checksums:
      train.csv: sha256:3071001a8a6a4d6fa60ae12bc4ecf1fa45e19786f0f1b13792a581bab52cb9ac
      dev.csv: sha256:4b07a6af7eaa91575f1219e76ba3f303d3a61863e275b3f651b9fdcdaf4d9047
      test.csv: sha256:5c5886068ca530c6ed4341f3caabad333562a14bd7969ca95f08b3ab41341093
  # For the training-size experiment. Texts of the Korean dev and test sets are taken out of it.
  nsmc:
    format: table
    licence: CC0 1.0
    credit: Naver Sentiment Movie Corpus, github.com/e9t/nsmc
    train: https://raw.githubusercontent.com/e9t/nsmc/master/ratings_train.txt
    columns: {label: label, text: document}
