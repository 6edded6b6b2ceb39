# Every experiment of the papers at full size, for a GPU cluster.
seeds: [1, 2, 3, 4, 5]
keep_models: first_seed  # all of them would take some 800 GB
