"""Training, approval and scoring of models."""
