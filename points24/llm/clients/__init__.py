"""Asking a model's server: one client for each kind of API, and what they share."""
