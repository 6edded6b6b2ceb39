"""Figure 1 of Xia et al. (NAACL 2021): English to Telugu sentiment with mBERT."""

SETTING = {"task": "sentiment", "model": "mbert", "target": "te"}
FIGURE_1 = {
    "joint": {"f1": 74.07, "hausdorff": 0.57},
    "metaxl": {"f1": 78.15, "hausdorff": 0.20},
}
