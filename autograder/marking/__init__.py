"""Graphs of quantities, answer types and the marking rules."""
