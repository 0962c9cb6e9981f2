"""Networks, training, inference, metrics and query strategies, free of Django."""
