# The account, partitions and limits of your cluster go under `slurm:` in the working folder's
# config.yaml. Each job's memory and time follow from its size. See docs/clusters.md.
executor: slurm
jobs: 50  # in the queue at once
local-cores: 2  # on the login node, for downloads and for steps that take seconds
retries: 2  # each with twice the memory and time; a training that is requeued uses none
latency-wait: 60
slurm-requeue: true
slurm-status-command: squeue  # with sacct, a job that is cancelled by hand hangs the run
