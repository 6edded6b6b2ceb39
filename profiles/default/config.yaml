# A cell's path already holds its settings and inputs, so only newer files and changed code rerun it.
rerun-triggers: [mtime, params]
rerun-incomplete: true
scheduler: greedy
