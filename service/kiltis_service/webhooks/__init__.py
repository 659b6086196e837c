"""Sending the feed to people's own servers, by the Standard Webhooks specification."""
