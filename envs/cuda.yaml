# For Linux with NVIDIA GPUs, and for SLURM. From the checkout: conda env create -f envs/cuda.yaml
# pip's torch brings its own CUDA libraries, so this can be made on a login node with no GPU.
name: glotlab-cuda
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint ../constraints.txt
      - --editable ..[slurm]
