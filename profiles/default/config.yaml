# Snakemake lays this over every other profile, so it holds only what is right everywhere.

# A cell's path already holds its settings and inputs, so only newer files and changed code rerun it.
rerun-triggers: [mtime, params]
# A record is written last, so one that exists is whole, even if Snakemake died before it saw that.
ignore-incomplete: true
keep-going: true
scheduler: greedy
