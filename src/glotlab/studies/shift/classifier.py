"""S4's classifier: one hidden layer that tells whether a word's two vectors differ in meaning."""

import numpy as np
from scipy.special import expit

HIDDEN_UNITS = 100
ACTIVATION_PENALTY = 0.01
LEARNING_RATE, DECAY, EPSILON = 1e-3, 0.9, 1e-7  # RMSprop, as Keras sets it


class Classifier:
    def __init__(self, dimensions: int, rng: np.random.Generator, dtype: np.dtype) -> None:
        self.weights = {
            "hidden": _glorot(2 * dimensions, HIDDEN_UNITS, rng).astype(dtype),
            "hidden_bias": np.zeros(HIDDEN_UNITS, dtype),
            "output": _glorot(HIDDEN_UNITS, 1, rng)[:, 0].astype(dtype),
            "output_bias": np.zeros(1, dtype),
        }
        self._mean_squares = {name: np.zeros_like(value) for name, value in self.weights.items()}

    def log_odds(self, a: np.ndarray, b: np.ndarray, rotation: np.ndarray) -> np.ndarray:
        """Of a shift, for each pair of rows of `a @ rotation` and `b`: [pairs, d] -> [pairs]."""
        for_a, for_b = np.split(self.weights["hidden"], 2)
        inputs = a @ (rotation @ for_a)  # rotating the weights is cheaper than rotating the words
        inputs += b @ for_b
        return self._forward(inputs)[1]

    def gradients(
        self, rows: np.ndarray, labels: np.ndarray
    ) -> tuple[float, dict[str, np.ndarray]]:
        """The loss and its gradients. `rows` [batch, 2d] are aligned vectors, then partners."""
        hidden, log_odds = self._forward(rows @ self.weights["hidden"])
        cross_entropy = np.logaddexp(0, log_odds) - labels * log_odds
        loss = (cross_entropy + ACTIVATION_PENALTY * (hidden**2).sum(1)).mean()
        at_output = (expit(log_odds) - labels) / len(rows)
        at_hidden = np.outer(at_output, self.weights["output"]) * (hidden > 0)
        at_hidden += 2 * ACTIVATION_PENALTY / len(rows) * hidden
        return float(loss), {
            "hidden": rows.T @ at_hidden,
            "hidden_bias": at_hidden.sum(0),
            "output": at_output @ hidden,
            "output_bias": at_output.sum(keepdims=True),
        }

    def learn(self, rows: np.ndarray, labels: np.ndarray) -> float:
        """Take one step. Returns the loss before it."""
        loss, gradients = self.gradients(rows, labels)
        for name, gradient in gradients.items():
            mean_square = self._mean_squares[name]
            mean_square += (1 - DECAY) * (gradient**2 - mean_square)
            self.weights[name] -= LEARNING_RATE * gradient / (np.sqrt(mean_square) + EPSILON)
        return loss

    def _forward(self, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From the hidden layer's weighted inputs [pairs, units], which it overwrites."""
        inputs += self.weights["hidden_bias"]
        hidden = np.maximum(inputs, 0, out=inputs)
        return hidden, hidden @ self.weights["output"] + self.weights["output_bias"]


def _glorot(inputs: int, outputs: int, rng: np.random.Generator) -> np.ndarray:
    limit = np.sqrt(6 / (inputs + outputs))
    return rng.uniform(-limit, limit, (inputs, outputs))
