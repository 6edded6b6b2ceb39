# These settings lie over the preset (workflow/presets/), and under --configfile and --config.
# docs/settings.md lists them all; examples/ shows how to bring your own data.

preset: demo  # demo: generated languages, minutes. small: real data, hours. paper: a GPU cluster

# name: mine               # results go to results/<name>/; by default the preset's name
# studies: [typology]      # of typology, metaxl, syntax, shift and ssnmt; by default all
# seeds: [1, 2, 3]
# device: auto             # auto, cpu, cuda or mps
# precision: auto          # auto, fp32 or bf16
# mirror: /data/mirror     # files laid out as <host>/<path>, tried before the network
# keep_models: all         # all, first_seed or none
# smoke: true              # rehearse: one cell of each kind, for a few steps

# slurm:                   # for --profile profiles/slurm
#   account: nlp
#   cpu_partition: short
#   gpu_partition: gpu

# typology:
#   models: [mbert]
#   pos:
#     sources: [el, no]
#     training: {learning_rate: 2e-5}
