"""The HTTP server: uvicorn, TLS, connections and long polls. It imports nothing of Flask."""
