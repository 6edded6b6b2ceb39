# One environment serves all rules. From the checkout: conda env create -f envs/cpu.yaml
name: glotlab
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint ../constraints.txt
      - --editable ..
