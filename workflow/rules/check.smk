# The check of all data, before any training.


rule check:
    """Read and check all data, and train nothing."""
    input:
        lambda wildcards: plan.records("fetch", "check"),
