"""The web server: the gateway, its streams and limits, and the threads beside them."""
