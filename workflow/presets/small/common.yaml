# Real corpora and real models, on grids that two cores can finish.
seeds: [1]
