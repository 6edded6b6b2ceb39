# Texts, the word list and the minimal pairs of the syntax study.
corpora:
  wikitext-103:
    format: text
    licence: CC BY-SA 3.0 and GFDL
    credit: WikiText, Merity, Xiong, Bradbury and Socher 2016; text by Wikipedia contributors
    base: hf://datasets/Salesforce/wikitext@b08601e04326c79dfdd32d625aee71d232d685c3/wikitext-103-v1/
    train: [train-00000-of-00002.parquet, train-00001-of-00002.parquet]
    dev: validation-00000-of-00001.parquet
  wikitext-2:
    format: text
    licence: CC BY-SA 3.0 and GFDL
    credit: WikiText, Merity, Xiong, Bradbury and Socher 2016; text by Wikipedia contributors
    base: https://raw.githubusercontent.com/vansky/neural-complexity/3c057f8954192577ad61e1c5eacbb92dcefc706f/data/wikitext-2/
    train: train.txt
    dev: valid.txt
    checksums:
      train.txt: sha256:9e9fa1ad55b1c2c95b08e37dd8e653f638fac2c6de904b79e813611eefbc985f
      valid.txt: sha256:f0737ed31fc1329026e95cb8b98e19c2a182c39c240ab909dc31abf2f8af58e8
  glove-grnn-words:
    format: text
    licence: none found
    credit: The vocabulary of van Schijndel, Mueller and Linzen 2019, as copied by Kristijan Armeni
    base: https://raw.githubusercontent.com/KristijanArmeni/verbatim-memory-in-NLMs/9004c6318b44aed6d70f6ef6cab8a862e42b292c/src/wm_suite/models/rnn/
    file: vocab.txt
    checksums:
      vocab.txt: sha256:b990aea47d1e92eab5e8fcc98b60db1e12b366fc692ae6acb505d02a0a47f2d7
  marvin-linzen:
    format: pairs
    licence: Apache-2.0; stimuli MIT
    credit: Marvin and Linzen 2018, in the text form of Mueller et al. 2020
    base: https://raw.githubusercontent.com/aaronmueller/clams/36b5c9a56ecc51d3eedb6c1a85b805085d631c71/en_evalset/
    files:
      simple_agrmt: simple_agrmt.txt
      sent_comp: sent_comp.txt
      vp_coord: vp_coord.txt
      long_vp_coord: long_vp_coord.txt
      prep: [prep_anim.txt, prep_inanim.txt]
      subj_rel: subj_rel.txt
      obj_rel_across: [obj_rel_across_anim.txt, obj_rel_across_inanim.txt]
      obj_rel_no_comp_across: [obj_rel_no_comp_across_anim.txt, obj_rel_no_comp_across_inanim.txt]
      obj_rel_within: [obj_rel_within_anim.txt, obj_rel_within_inanim.txt]
      obj_rel_no_comp_within: [obj_rel_no_comp_within_anim.txt, obj_rel_no_comp_within_inanim.txt]
    checksums:
      simple_agrmt.txt: sha256:4a791512f6bda00573a722bf610aa5d6a8177a85f92694a6b802862e2e3e28b5
      sent_comp.txt: sha256:fe40ebf489aae11c11e1e10bed84d7def00e29a00622c3383bb397931c9c077a
      vp_coord.txt: sha256:44081727786601cdb63ccb183efb31c9c2b02263b6b64740596a04c0053bccb4
      long_vp_coord.txt: sha256:ec030b7a7b2b6f6b5825d3bf39eb44faa73848c57ae54d39d91ae7962ef8287f
      prep_anim.txt: sha256:0a56a8dfba7d204dacf508f6838597dbcfddb758877a5c4cf2273dff8bffa8e2
      prep_inanim.txt: sha256:b6b53a96a07df17481169883d67aa45843274326ba96f68e9261a76c48eeb3bf
      subj_rel.txt: sha256:2f7b8c4353a605ca39bf888aa1c2577cd13edf6ff51a06c9aba6c95825395d89
      obj_rel_across_anim.txt: sha256:601376f096fb9a218374f9d989f63cc3a06dd90245c7194706a82c8f361bd27e
      obj_rel_across_inanim.txt: sha256:19d16c54c6b0d7b1c0b541b2f13b52744b63237c6ee3b874fc679d8e3b47a4fc
      obj_rel_no_comp_across_anim.txt: sha256:3785e872e17dcb25d64890b95d8f56a7fc6b2e8c1e9a0171ac0f3c165e628449
      obj_rel_no_comp_across_inanim.txt: sha256:4aacb5bcebdd681f6fb7f7f128bf67540e8b121f6e99d012bd4c8b0e2ca21859
      obj_rel_within_anim.txt: sha256:9bdb27a1b7969e9acbe83b29c044c8c7db74d5ace2c4210d1b4a571d555a6c5c
      obj_rel_within_inanim.txt: sha256:b2d2a4197603d980c109fdbf9d8191e4ac4ccdebe15f709e35b1ce09127f605f
      obj_rel_no_comp_within_anim.txt: sha256:d4decbae2ac561b5f6ba3b72549da809bbb4a4fb267a8df1034622f95de24a50
      obj_rel_no_comp_within_inanim.txt: sha256:3cf47acb9acb15a97e66c10c2ccdee87910992cbf22c3297f2e0c8388ac02426
  marvin-linzen-reflexives:
    format: pairs
    licence: Apache-2.0; stimuli MIT
    credit: Marvin and Linzen 2018, in the text form of Mueller et al. 2020
    base: https://raw.githubusercontent.com/aaronmueller/clams/36b5c9a56ecc51d3eedb6c1a85b805085d631c71/en_evalset/
    files:
      simple_reflexives: simple_reflexives.txt
      reflexive_sent_comp: reflexive_sent_comp.txt
      reflexives_across: reflexives_across.txt
    checksums:
      simple_reflexives.txt: sha256:b588aa4e95b9d74e3248b740b92b819edfa40e2a76e8e4823e3de7fe6dc6ebbe
      reflexive_sent_comp.txt: sha256:843cce2aff3e4afa8d27df2aeb02664e819c59068d3ff5f41fefe8b4b98b2c68
      reflexives_across.txt: sha256:4975fcc6db410c5d29062a11d55e16a175aacc0440e1227bbcf8f323a3392cd3
  clams-de:
    format: pairs
    licence: Apache-2.0
    credit: CLAMS, Mueller, Nicolai, Petrou-Zeniou, Talmina and Linzen 2020
    base: https://raw.githubusercontent.com/aaronmueller/clams/36b5c9a56ecc51d3eedb6c1a85b805085d631c71/de_evalset/
    files:
      simple_agrmt: simple_agrmt.txt
      vp_coord: vp_coord.txt
      long_vp_coord: long_vp_coord.txt
      prep: prep_anim.txt
      subj_rel: subj_rel.txt
      obj_rel_across: obj_rel_across_anim.txt
      obj_rel_within: obj_rel_within_anim.txt
    checksums:
      simple_agrmt.txt: sha256:c9fccddba1d0a1c13cd3d1ed61a0d1614f32f5e5dd9b58bf5c675d23c86d737d
      vp_coord.txt: sha256:ac75ccfdd2f39e92ea345dbc44fb1c052eee573988b90954b4b419a0540e8166
      long_vp_coord.txt: sha256:7e415a0eaa2523a9dc728e40eba8ce92bc0a65ea6950d0a039f95762a8e1b693
      prep_anim.txt: sha256:5e9ee628fbbce4b5b66e8a220bdff40515139a8231614ef1b15ec55566f10e17
      subj_rel.txt: sha256:e404cefaa017bf54e505ea45b68bb1e69d186738964b525ea8461d51cc486d9f
      obj_rel_across_anim.txt: sha256:383a04da3ac8d5ee856aca5b8b696f657ddb0169abc52fd4a657128eafaacf2b
      obj_rel_within_anim.txt: sha256:5d87936441b1f8da38f511546774864cc5b990eccecd4eacda5e184ea659f89d
  clams-fr:
    format: pairs
    licence: Apache-2.0
    credit: CLAMS, Mueller, Nicolai, Petrou-Zeniou, Talmina and Linzen 2020
    base: https://raw.githubusercontent.com/aaronmueller/clams/36b5c9a56ecc51d3eedb6c1a85b805085d631c71/fr_evalset/
    files:
      simple_agrmt: simple_agrmt.txt
      vp_coord: vp_coord.txt
      long_vp_coord: long_vp_coord.txt
      prep: prep_anim.txt
      subj_rel: subj_rel.txt
      obj_rel_across: obj_rel_across_anim.txt
      obj_rel_within: obj_rel_within_anim.txt
    checksums:
      simple_agrmt.txt: sha256:257bc529bd7c5f441e8ed7be4f4703698a898a50ba38bb40acee3849a0b9455e
      vp_coord.txt: sha256:539c1373d7add33d4524699f1c7ad14e2203a4ec6dd313b38cc2d04855ee09b3
      long_vp_coord.txt: sha256:542bf8ba354b1b4142463d098c7f2c50c90c6517bd755268d33b53da32276db6
      prep_anim.txt: sha256:5292623ee340c528403498344c17b79ee6448c804c6383e4655a91d3bb4f5021
      subj_rel.txt: sha256:63ac3e1ada756fd9cbab6b0b7a5d88d9fe62c4a49246196f11639e9e769c23f7
      obj_rel_across_anim.txt: sha256:e5c646f7da01d6052290ac9b892bc489880197bd357bbddf6cb1704c1220ae5f
      obj_rel_within_anim.txt: sha256:dda8bd288c81b28bbbeed1dd8f02ff5af52c3d0bca91ab6035a62a426ae1f9fc
  clams-he:
    format: pairs
    licence: Apache-2.0
    credit: CLAMS, Mueller, Nicolai, Petrou-Zeniou, Talmina and Linzen 2020
    base: https://raw.githubusercontent.com/aaronmueller/clams/36b5c9a56ecc51d3eedb6c1a85b805085d631c71/he_evalset/
    files:
      simple_agrmt: simple_agrmt.txt
      vp_coord: vp_coord.txt
      long_vp_coord: long_vp_coord.txt
      prep: prep_anim.txt
      subj_rel: subj_rel.txt
      obj_rel_across: obj_rel_across_anim.txt
      obj_rel_within: obj_rel_within_anim.txt
  clams-ru:
    format: pairs
    licence: Apache-2.0
    credit: CLAMS, Mueller, Nicolai, Petrou-Zeniou, Talmina and Linzen 2020
    base: https://raw.githubusercontent.com/aaronmueller/clams/36b5c9a56ecc51d3eedb6c1a85b805085d631c71/ru_evalset/
    files:
      simple_agrmt: simple_agrmt.txt
      vp_coord: vp_coord.txt
      long_vp_coord: long_vp_coord.txt
      prep: prep_anim.txt
      subj_rel: subj_rel.txt
      obj_rel_across: obj_rel_across_anim.txt
      obj_rel_within: obj_rel_within_anim.txt
  blimp-agreement:
    format: pairs
    licence: CC BY 4.0
    credit: BLiMP, Warstadt et al. 2020
    base: https://raw.githubusercontent.com/alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data/
    files:
      anaphor_gender_agreement: anaphor_gender_agreement.jsonl
      anaphor_number_agreement: anaphor_number_agreement.jsonl
      determiner_noun_agreement_1: determiner_noun_agreement_1.jsonl
      determiner_noun_agreement_2: determiner_noun_agreement_2.jsonl
      determiner_noun_agreement_irregular_1: determiner_noun_agreement_irregular_1.jsonl
      determiner_noun_agreement_irregular_2: determiner_noun_agreement_irregular_2.jsonl
      determiner_noun_agreement_with_adj_2: determiner_noun_agreement_with_adj_2.jsonl
      determiner_noun_agreement_with_adj_irregular_1: determiner_noun_agreement_with_adj_irregular_1.jsonl
      determiner_noun_agreement_with_adj_irregular_2: determiner_noun_agreement_with_adj_irregular_2.jsonl
      determiner_noun_agreement_with_adjective_1: determiner_noun_agreement_with_adjective_1.jsonl
      distractor_agreement_relational_noun: distractor_agreement_relational_noun.jsonl
      distractor_agreement_relative_clause: distractor_agreement_relative_clause.jsonl
      irregular_plural_subject_verb_agreement_1: irregular_plural_subject_verb_agreement_1.jsonl
      irregular_plural_subject_verb_agreement_2: irregular_plural_subject_verb_agreement_2.jsonl
      regular_plural_subject_verb_agreement_1: regular_plural_subject_verb_agreement_1.jsonl
      regular_plural_subject_verb_agreement_2: regular_plural_subject_verb_agreement_2.jsonl
    checksums:
      anaphor_gender_agreement.jsonl: sha256:fd7d6e47196fa1310a251d3aa88ae9a62bb64d3cec35fc02617229d5799767e1
      anaphor_number_agreement.jsonl: sha256:05c16b8bfe4feb5b3552dc2c53d1742ce0c91d9a1c896684335bdddd4373cc9b
      determiner_noun_agreement_1.jsonl: sha256:f48065fd760d0fd1a895012860d38bdf3c2ac115cd221e521684cc430c0f1855
      determiner_noun_agreement_2.jsonl: sha256:8ae7eff7c7bd384ff5ef3113984834f4d78b34559203aa9d5cb14ea8394291a9
      determiner_noun_agreement_irregular_1.jsonl: sha256:4f350e88db9e29e53ae96f1f0b5991c7809fd4fd403190907330b721e1e6e264
      determiner_noun_agreement_irregular_2.jsonl: sha256:d688af0ccd0614d24a936e0929276784f37554f3ad3e247c3bade8dcaa9099df
      determiner_noun_agreement_with_adj_2.jsonl: sha256:8d2828d7dfbfc3f7191024514060fedb033ea2e232304f63448c33051a85d2b3
      determiner_noun_agreement_with_adj_irregular_1.jsonl: sha256:1f4c6e42a48f4220afec629679641479feac3883cd7fa346d9e9e129cd7e8f55
      determiner_noun_agreement_with_adj_irregular_2.jsonl: sha256:aa3f297a7ce0c03b5fc00458834f89e54eb855973be098497f766a390b4bc669
      determiner_noun_agreement_with_adjective_1.jsonl: sha256:2c3de4e7b7aea499fb7cf1b23b9c3b63662289880f991b9ffabe5ceb94cf7430
      distractor_agreement_relational_noun.jsonl: sha256:37c1553f4c6594b162256edce0f6b40bad1898b311c8aaa69605b526b6494a34
      distractor_agreement_relative_clause.jsonl: sha256:854728b6db8f23f12583f7332b654835351eaedb50783e6f2a3bf6c101b8c422
      irregular_plural_subject_verb_agreement_1.jsonl: sha256:0066174143671bffa54232d89254d14221afab666273edfefdfb625fbb75e226
      irregular_plural_subject_verb_agreement_2.jsonl: sha256:9b22db814e7b7251f4abafe8beb9616f2f46eaa58f7cdb701cbc737cc8f1a124
      regular_plural_subject_verb_agreement_1.jsonl: sha256:1a18d94062c8e792c0a200a3b00dff0e051a92bb084c05e9b5e5c73bee32a620
      regular_plural_subject_verb_agreement_2.jsonl: sha256:e5b4668811e63b00ac4c9569cb9553281a39c21df43256905ad78e59ae24942c
