"""The theory behind the study: causal models, confounded bandits and incentives."""
