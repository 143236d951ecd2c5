"""The HTTP routes, the websocket, and the process that serves them."""
