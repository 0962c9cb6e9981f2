"""What all API endpoints share."""
