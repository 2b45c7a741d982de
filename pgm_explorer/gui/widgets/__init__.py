"""Parts that know nothing of scenes or sessions."""
