# glotlab. Settings are in config.yaml, and the rules in workflow/.

from pathlib import Path

CONFIG_FILE = Path("config.yaml")


include: "workflow/Snakefile"


rule all:
    default_target: True
    input:
        lambda wildcards: plan.results(),
