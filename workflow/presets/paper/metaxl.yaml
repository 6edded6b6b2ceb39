metaxl:
  models: [xlmr]
  experiments: [placement, source_size, encoder]
  ner:
    sources: [en, related]
    targets: [qu, cdo, ilo, xmf, mhr, mi, tk, gn]
    related: {qu: es, cdo: zh, ilo: id, xmf: ka, mhr: ru, mi: id, tk: tr, gn: es}
    methods: &all [target_only, joint, joint_rtn, frozen_rtn, metaxl, metaxl_identity]
    source_items: 5000
    max_length: 200
    placements: &placements [0, 6, [0, last]]
    source_sizes: [10000, 20000]
  sentiment:
    sources: [en]
    targets: [te, fa]
    methods: *all
    source_items: 1000
    placements: *placements
    source_sizes: [3000, 5000]
    encoders: [mbert]
