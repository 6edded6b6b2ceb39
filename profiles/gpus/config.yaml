# One machine with several GPUs. Each training takes the emptiest GPU, and up to four small ones
# share one. CUDA_VISIBLE_DEVICES narrows the choice. See docs/clusters.md.
cores: all
max-threads: 2  # the GPUs do the work, so the cores are better spent on more jobs
retries: 1
