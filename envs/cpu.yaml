# One environment serves all rules. From the checkout: conda env create -f envs/cpu.yaml
name: glotlab
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pytorch-cpu=2.13.0  # on Linux, pip's would bring gigabytes of CUDA
  - pip
  - pip:
      - --constraint ../constraints.txt
      - --editable ..
