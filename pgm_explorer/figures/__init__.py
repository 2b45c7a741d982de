"""From a scene to a picture as plain data. Every drawing decision is made here, once."""
