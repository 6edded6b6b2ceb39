# The small preset, with local copies in place of corpora that have no mirror.
# Run it from the checkout: snakemake --cores 2 --configfile tests/standins.yaml --config mirror=DIR
preset: small
name: small
