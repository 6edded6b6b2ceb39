"""The paper: its claim, its figures, and where glotlab departs from it."""

from glotlab.report.paper import Paper

PAPER = Paper(
    title="MetaXL",
    question="Does a meta-learnt transformation help a language with 100 examples?",
    citation="Xia, Zheng, Mukherjee, Shokouhi, Neubig and Awadallah, NAACL 2021",
    claim="MetaXL beats joint training on the source and the target language.",
    departures=(
        "All methods share their batches, steps, loss, clipping and form of RTN. The authors' "
        "baselines differ from their MetaXL in each.",
        "By default the RTN has a higher learning rate and no weight decay, which in the authors' "
        "code outweighs the meta-gradient. The encoder has no weight decay either.",
        "The encoder's update uses the gradient of the look-ahead, from before the RTN's update, "
        "and by default both halves of the target batch.",
        "XLM-R gets its own start and end tokens and positions, and long sentences are windowed.",
        "English reviews are not the paper's MARC, which was withdrawn.",
        "The controls, the intervals, the scores on unseen items and the percentile distance are "
        "ours.",
    ),
)

# Its Figure 1: English to Telugu sentiment with mBERT.
SETTING = {"task": "sentiment", "model": "mbert", "target": "te"}
FIGURE_1 = {
    "joint": {"f1": 74.07, "hausdorff": 0.57},
    "metaxl": {"f1": 78.15, "hausdorff": 0.20},
}
