"""Reruns the experiments of the papers that isowalk implements, and draws them."""
