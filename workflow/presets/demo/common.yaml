# Generated languages and tiny models. No network is needed.
seeds: [1]
threads: 1
precision: fp32  # casts would cost models this small more than they save
