"""Moves a model's weights from the Hub to S3, and from S3 to a server, inside the cluster."""
